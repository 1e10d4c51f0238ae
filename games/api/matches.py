"""Finding, opening and playing matches."""

from django import forms
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from games.api.calls import (
    CURSOR,
    PAGE,
    caller,
    check_readable,
    page_address,
    paged,
    parameters,
    query,
    readable_match,
    show_match,
)
from games.api.moves import make_move
from games.api.serializers import inputs, match_inputs
from games.api.serializers.matches import (
    CoachingSerializer,
    DealsSerializer,
    HintSerializer,
    MatchPage,
    MatchSerializer,
    ReplaySerializer,
    SeenRoundSerializer,
)
from games.coaching import hints, reviews
from games.engine.rules import Level
from games.forms.history import HistoryForm
from games.forms.reports import ReportForm
from games.limits import CHALLENGE, CHAT, COACH, MOVE, NEW_TABLE
from games.models.match import Status
from games.moderation.rulings import file_report
from games.records.deals import evidence
from games.records.history import every_match
from games.records.paging import NewestFirst
from games.records.replay import round_scene
from games.records.rounds import all_rounds, past_rounds
from games.records.scene import scene_of
from games.records.visibility import open_positions, own_position, revealed_seed
from games.shortcuts import number_or_404, viewer
from games.tables import chat, lobby, presence, rematches
from games.tables.table import read_table

ROUNDS_A_PAGE = 200
MAY_HAVE_A_RESULT = ("", Status.FINISHED, Status.VOID)

takes_nothing = extend_schema(request=None, responses=MatchSerializer)


class MatchFilters(HistoryForm):
    status = forms.ChoiceField(required=False, choices=Status.choices)

    def clean_status(self) -> str:
        status: str = self.cleaned_data["status"]
        needs_result = [name for name in ("result", "since", "until") if self.data.get(name)]
        if needs_result and status not in MAY_HAVE_A_RESULT:
            message = _("`%(filter)s` is only for matches with a result.")
            raise forms.ValidationError(message, "result_needed", {"filter": needs_result[0]})
        return status


class Matches(ViewSet):
    permission_classes = [IsAuthenticatedOrReadOnly]
    lookup_field = "id"
    lookup_value_converter = "slug"

    @extend_schema(
        "matches_list", parameters=[*parameters(MatchFilters), CURSOR], responses=MatchPage
    )
    def list(self, request: Request) -> Response:
        """Newest first. `status=open` gives the tables that are waiting for players."""
        form = query(request, MatchFilters, paging=("page", "cursor"))
        inputs.check(form)
        status = form.cleaned_data["status"]
        is_public = status in MAY_HAVE_A_RESULT
        matches = every_match(
            viewer(request) if is_public else caller(request), form.criteria, status
        )
        return Response(MatchPage(paged(request, NewestFirst(matches))).data)

    @extend_schema(request=match_inputs.NewMatch, responses={201: MatchSerializer})
    def create(self, request: Request) -> Response:
        """Open a table and sit at it. The match starts when its seats are full."""
        NEW_TABLE.hit(caller(request))
        given = match_inputs.NewMatch.read(request.data)
        if given["invite"]:
            CHALLENGE.hit(caller(request))
        match = lobby.open_table(caller(request), **given)
        return show_match(request, match.pk, status=201)

    @extend_schema(responses=MatchSerializer)
    def retrieve(self, request: Request, id: str) -> Response:
        """The match as the caller may see it."""
        table = read_table(id)
        check_readable(request, table.match)
        presence.keep_waiting(table.match, viewer(request))
        return Response(MatchSerializer(scene_of(table, viewer(request))).data)

    @extend_schema(request=match_inputs.NewMove, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def moves(self, request: Request, id: str) -> Response:
        """Make a move. It is committed before the answer is sent."""
        MOVE.hit(caller(request))
        make_move(id, caller(request), request.data)
        return show_match(request, id)

    @extend_schema(request=match_inputs.Sit, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Take a seat. A caller who has one keeps it."""
        lobby.join(id, caller(request), **match_inputs.Sit.read(request.data))
        return show_match(request, id)

    @extend_schema(request=match_inputs.Value, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def value(self, request: Request, id: str) -> Response:
        """Add a value of the caller's own to the shuffles, before the first deal."""
        given = match_inputs.Value.read(request.data)
        lobby.add_value(id, caller(request), given["value"], given["hash"])
        return show_match(request, id)

    @extend_schema(request=inputs.Name, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def remove(self, request: Request, id: str) -> Response:
        """As the host, send someone away before the match starts."""
        lobby.remove(id, caller(request), inputs.Name.read(request.data)["name"])
        return show_match(request, id)

    @extend_schema(request=inputs.NewLine, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def chat(self, request: Request, id: str) -> Response:
        """Write to the others who have a seat."""
        CHAT.hit(caller(request))
        chat.say(id, caller(request), inputs.NewLine.read(request.data)["text"])
        return show_match(request, id)

    @extend_schema(request=match_inputs.Mute, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def mute(self, request: Request, id: str) -> Response:
        """Block a player, as `blocks/` does, or unblock them."""
        given = match_inputs.Mute.read(request.data)
        chat.mute(id, caller(request), given["name"], given["muted"])
        return show_match(request, id)

    @extend_schema(responses=DealsSerializer)
    @action(["GET"], detail=True)
    def deals(self, request: Request, id: str) -> Response:
        """The seed, the values and the deals, once a checkable match has ended."""
        match = readable_match(request, id)
        if not revealed_seed(match):
            raise NotFound(_("The seed of this match hasn't been revealed."), "seed_not_revealed")
        return Response(DealsSerializer(evidence(match, [*match.seats.all()])).data)

    @takes_nothing
    @action(["POST"], detail=True)
    def leave(self, request: Request, id: str) -> Response:
        """Give the seat up. Once the match has started, that is last place."""
        inputs.Input.read(request.data)
        presence.leave(id, caller(request))
        return show_match(request, id)

    @extend_schema(request=match_inputs.Start, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def start(self, request: Request, id: str) -> Response:
        """As the host, start without waiting for more players."""
        given = match_inputs.Start.read(request.data)
        levels = {seat: Level(level) for seat, level in enumerate(given["bot_levels"]) if level}
        if given["with_bots"]:
            lobby.fill_with_bots(id, caller(request), levels)
        else:
            lobby.start_short(id, caller(request))
        return show_match(request, id)

    @takes_nothing
    @action(["POST"], detail=True, url_path="return")
    def take_seat_back(self, request: Request, id: str) -> Response:
        """Take the seat back from a stand-in, after timing out."""
        inputs.Input.read(request.data)
        presence.take_seat_back(id, caller(request))
        return show_match(request, id)

    @extend_schema(request=match_inputs.Sit, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def rematch(self, request: Request, id: str) -> Response:
        """Gives the new match. Everyone who asks comes to the same one."""
        NEW_TABLE.hit(caller(request))
        again = rematches.rematch(id, caller(request), **match_inputs.Sit.read(request.data))
        return show_match(request, again.pk)

    @extend_schema(request=inputs.Name, responses=MatchSerializer)
    @action(["POST"], detail=True)
    def invite(self, request: Request, id: str) -> Response:
        """As the host, reserve a free seat for someone, who is told."""
        CHALLENGE.hit(caller(request))
        lobby.invite(id, caller(request), inputs.Name.read(request.data)["name"])
        return show_match(request, id)

    @takes_nothing
    @action(["POST"], detail=True)
    def decline(self, request: Request, id: str) -> Response:
        """Turn down a reserved seat, or at a match that has ended, the offer of a rematch."""
        inputs.Input.read(request.data)
        rematches.decline(id, caller(request))
        return show_match(request, id)

    @takes_nothing
    @action(["POST"], detail=True)
    def free(self, request: Request, id: str) -> Response:
        """As the host, free the seats that are reserved."""
        inputs.Input.read(request.data)
        lobby.free_seats(id, caller(request))
        return show_match(request, id)

    @extend_schema(request=inputs.Reason, responses={204: None})
    @action(["POST"], detail=True)
    def report(self, request: Request, id: str) -> Response:
        """Report a match that the caller played in to the admins."""
        form = ReportForm(inputs.Reason.read(request.data))
        inputs.check(form)
        file_report(id, caller(request), form.cleaned_data["reason"])
        return Response(status=204)

    @extend_schema(request=None, responses=HintSerializer)
    @action(["POST"], detail=True)
    def hint(self, request: Request, id: str) -> Response:
        """The expert's move, against built-in bots alone. It takes the match off the boards."""
        COACH.hit(caller(request))
        inputs.Input.read(request.data)
        return Response(HintSerializer(hints.advise(id, caller(request))._asdict()).data)

    @extend_schema(request=None, responses=CoachingSerializer)
    @action(["POST"], detail=True)
    def coach(self, request: Request, id: str) -> Response:
        """Have the caller's moves reviewed. Ask again until `is_done`."""
        COACH.hit(caller(request))
        inputs.Input.read(request.data)
        coaching = reviews.ask(reviews.coached_seat(id, caller(request)))
        return Response(CoachingSerializer(coaching).data)

    @extend_schema(responses=SeenRoundSerializer)
    @action(["GET"], detail=True, url_path="rounds/<int:number>")
    def round(self, request: Request, id: str, number: int) -> Response:
        """One round as the caller last saw it, during the match too."""
        match = readable_match(request, id)
        if number not in all_rounds(match):
            raise NotFound(_("This match has had no such round."), "no_round")
        view = round_scene(match, number, viewer(request)).view
        return Response(SeenRoundSerializer({"number": number, "view": view}).data)

    @extend_schema(parameters=[PAGE], responses=ReplaySerializer)
    @action(["GET"], detail=True)
    def replay(self, request: Request, id: str) -> Response:
        """A match that has ended, round by round."""
        match, page = readable_match(request, id), number_or_404(request, "page", 1)
        numbers = all_rounds(match)[(page - 1) * ROUNDS_A_PAGE : page * ROUNDS_A_PAGE]
        if not match.has_ended or page < 1 or not numbers:
            raise NotFound(
                _("There is no replay of this match, or no such page of it."), "no_replay"
            )
        rules, seats = match.game.rules, [*match.seats.select_related("player")]
        own = own_position(seats, viewer(request))
        rounds = [
            {
                "number": past.number,
                "view": rules.view(past.after, own),
                "seat_views": [rules.view(past.after, each) for each in open_positions(match)],
            }
            for past in past_rounds(match, seats, numbers)
        ]
        later = page_address(request, page + 1) if numbers[-1] < match.round_count else None
        return Response(ReplaySerializer({"match": match, "rounds": rounds, "next": later}).data)
