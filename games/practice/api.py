"""The API's routes for practice and brisk play."""

from itertools import chain

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.calls import PAGE, caller, paged, show_match
from games.api.serializers.inputs import Input
from games.api.serializers.matches import MatchSerializer
from games.limits import MOVE, NEW_TABLE
from games.practice import card_list, forks, history, learning, serializers
from games.practice.lessons import LESSONS
from games.practice.scene import PracticeScene
from games.records.replay import Moment
from games.records.scene import scene, scene_of
from games.tables.pauses import skip_pause
from games.tables.table import Table


@extend_schema(request=None, responses={201: MatchSerializer})
@api_view(["POST"])
def undo(request: Request, id: str) -> Response:
    """End a match against the bots with no result, and go back to the caller's last decision."""
    NEW_TABLE.hit(caller(request))
    Input.read(request.data)
    return show_match(request, forks.undo(id, caller(request)).pk, 201)


@extend_schema(request=serializers.MomentToPlay, responses={201: MatchSerializer})
@api_view(["POST"])
def fork(request: Request, id: str) -> Response:
    """Play against bots from a moment of a match that has ended."""
    NEW_TABLE.hit(caller(request))
    given = serializers.MomentToPlay.read(request.data)
    moment = Moment(given["round"], given["step"])
    return show_match(request, forks.fork(id, caller(request), moment, given["seat"]).pk, 201)


@extend_schema(request=serializers.RoundToPlay, responses={201: MatchSerializer})
@api_view(["POST"])
def play_again(request: Request, id: str) -> Response:
    """Play one deal or hand of a match that has ended again, against bots."""
    NEW_TABLE.hit(caller(request))
    given = serializers.RoundToPlay.read(request.data)
    copy = forks.play_again(id, caller(request), given["round"], given["seat"])
    return show_match(request, copy.pk, 201)


@extend_schema(request=None, responses=MatchSerializer)
@api_view(["POST"])
def skip(request: Request, id: str) -> Response:
    """Cut the present pause short, against the built-in bots alone."""
    MOVE.hit(caller(request))
    Input.read(request.data)
    skip_pause(id, caller(request))
    return show_match(request, id)


@extend_schema(responses=serializers.PlayedCardsSerializer)
@api_view(["GET"])
def played_cards(request: Request, id: str) -> Response:
    """The cards played so far in this deal of Hearts, against the built-in bots alone."""
    suits = card_list.played_cards(scene(id, caller(request)))
    return Response({"cards": list(map(str, chain(*suits.values())))})


@extend_schema(responses=serializers.PracticeSerializer)
@api_view(["GET"])
def practice(request: Request, id: str) -> Response:
    """What practice adds to a table at which the caller has a seat."""
    table = Table(id)
    table.seat_of(caller(request))
    seen = PracticeScene(scene_of(table, caller(request)))
    return Response(serializers.PracticeSerializer(seen).data)


@extend_schema("practice_list", parameters=[PAGE], responses=serializers.PracticePage)
@api_view(["GET"])
def own_practice(request: Request) -> Response:
    """The caller's practice matches, newest first."""
    page = paged(request, history.own_seats(caller(request)), history.entries)
    return Response(serializers.PracticePage(page).data)


@extend_schema("lessons_list", parameters=[PAGE], responses=serializers.LessonPage)
@api_view(["GET"])
@permission_classes([AllowAny])
def lessons(request: Request) -> Response:
    """The guided first games."""
    return Response(serializers.LessonPage(paged(request, list(LESSONS.values()))).data)


@extend_schema(request=None, responses=MatchSerializer)
@api_view(["POST"])
def begin_lesson(request: Request, key: str) -> Response:
    """The caller's match for a lesson, new or resumed. Its tips are at `practice/`."""
    NEW_TABLE.hit(caller(request))
    Input.read(request.data)
    if key not in LESSONS:
        raise NotFound
    return show_match(request, learning.begin(caller(request), LESSONS[key]).pk)
