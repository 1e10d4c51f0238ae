"""The API's routes for quick pairing, friends, blocks and invitations."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.calls import PAGE, caller, paged, show_match
from games.api.serializers import inputs
from games.api.serializers.matches import MatchSerializer
from games.limits import NEW_TABLE
from games.models import Player
from games.records.matches import invitations_for
from games.shortcuts import player_or_404
from games.social import friends, pairing
from games.social.forms import NameForm
from games.social.serializers import FriendPage, InvitationPage, PersonPage, QuickMatch


@extend_schema(request=QuickMatch, responses=MatchSerializer)
@api_view(["POST"])
def quick(request: Request) -> Response:
    """Sit at the oldest open table that suits, or open one. Cancel with `leave/`."""
    player = caller(request)
    NEW_TABLE.hit(player)
    match = pairing.pair(player, **QuickMatch.read(request.data))
    return show_match(request, match.pk)


class Friends(APIView):
    @extend_schema("friends_list", parameters=[PAGE], responses=FriendPage)
    def get(self, request: Request) -> Response:
        """The caller's friends, with those who are online first."""
        return Response(FriendPage(paged(request, friends.friends_of(caller(request)))).data)

    @extend_schema(request=inputs.Name, responses=FriendPage)
    def post(self, request: Request) -> Response:
        """Ask to be friends. Two people who have each asked are friends."""
        friends.ask(caller(request), _named(request))
        return self.get(request)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def part(request: Request, name: str) -> Response:
    """End a friendship, take a request back, or turn one down."""
    if not friends.part(caller(request), player_or_404(name)):
        raise NotFound
    return Response(status=204)


@extend_schema(parameters=[PAGE], responses=PersonPage)
@api_view(["GET"])
def requests_received(request: Request) -> Response:
    """Those who have asked to be the caller's friends."""
    return Response(PersonPage(paged(request, friends.waiting_for_answer(caller(request)))).data)


@extend_schema(parameters=[PAGE], responses=PersonPage)
@api_view(["GET"])
def requests_sent(request: Request) -> Response:
    """Those who have yet to answer the caller."""
    return Response(PersonPage(paged(request, friends.asked_by(caller(request)))).data)


class Blocks(APIView):
    @extend_schema("blocks_list", parameters=[PAGE], responses=PersonPage)
    def get(self, request: Request) -> Response:
        """Those whom the caller has blocked."""
        return Response(PersonPage(paged(request, friends.blocked_by(caller(request)))).data)

    @extend_schema(request=inputs.Name, responses=PersonPage)
    def post(self, request: Request) -> Response:
        """Block a player. They aren't told."""
        friends.block(caller(request), _named(request))
        return self.get(request)


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def unblock(request: Request, name: str) -> Response:
    """Unblock a player."""
    if not friends.unblock(caller(request), player_or_404(name)):
        raise NotFound
    return Response(status=204)


@extend_schema(parameters=[PAGE], responses=InvitationPage)
@api_view(["GET"])
def invitations(request: Request) -> Response:
    """The tables at which a seat is reserved for the caller. Answer with `join/` or `decline/`."""
    waiting = invitations_for(caller(request)).prefetch_related("match__seats__player")
    return Response(InvitationPage(paged(request, waiting)).data)


def _named(request: Request) -> Player:
    form = NameForm(caller(request), inputs.Name.read(request.data))
    inputs.check(form)
    player: Player = form.cleaned_data["name"]
    return player
