"""What anyone may ask: games, leaderboards, profiles, and the referee."""

from collections.abc import Sequence
from functools import partial

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.calls import PAGE, paged, parameters, query
from games.api.errors import NO_SUCH_ROUTE
from games.api.serializers import outputs
from games.api.serializers.inputs import check
from games.engine.reading import Json
from games.forms.boards import BoardForm
from games.limits import REFEREE
from games.models import Rating, Tally
from games.models.standing import Opponents, Period
from games.records.leaderboards import Board, Ranked
from games.records.profiles import profile
from games.referee import judge
from games.registry import GAMES
from games.shortcuts import game_or_404, player_or_404, viewer

_GAME = OpenApiParameter("game", str, "path", enum=list(GAMES))
_RECORD = {
    "type": "object",
    "properties": {"game": {"type": "string", "enum": list(GAMES)}},
    "required": ["game"],
    "description": "The other keys depend on the game, as for `cardsite referee`.",
}


@extend_schema(parameters=[PAGE], responses=outputs.GamePage)
@api_view(["GET"])
@permission_classes([AllowAny])
def games(request: Request) -> Response:
    """Each game, with its variants and options."""
    return Response(outputs.GamePage(paged(request, list(GAMES.values()))).data)


@extend_schema(parameters=[_GAME, *parameters(BoardForm)], responses=outputs.BoardPage)
@api_view(["GET"])
@permission_classes([AllowAny])
def leaderboard(request: Request, game: str) -> Response:
    """Without `board` or `against`, the first board with anyone on it. Ties share a rank."""
    form = query(request, BoardForm)
    check(form)
    board = form.chosen(game_or_404(game))
    return Response(outputs.BoardPage(paged(request, board, partial(_rows, board))).data)


@extend_schema(responses=outputs.ProfileSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def player(request: Request, name: str) -> Response:
    """A profile, with its statistics."""
    found = player_or_404(name)
    shown = {"player": found, "games": profile(found, viewer(request))}
    return Response(outputs.ProfileSerializer(shown).data)


@extend_schema(request={"application/json": _RECORD}, responses={200: {"type": "object"}})
@api_view(["POST"])
@permission_classes([AllowAny])
def referee(request: Request) -> Response:
    """Judge one record of a game that was played elsewhere."""
    REFEREE.hit(request)
    return Response(judge(request.data))


@extend_schema(exclude=True)
@api_view(["GET", "POST", "PUT", "PATCH", "DELETE"])
@permission_classes([AllowAny])
def nothing(request: Request) -> Response:
    raise NotFound(NO_SUCH_ROUTE, "unknown_route")


def _rows(board: Board, ranked: Sequence[Ranked]) -> list[Json]:
    """The rows of a leaderboard. Each has both a rating and wins, whichever it is ranked by."""
    of_page = {"game_key": board.game.key, "player__in": [row.player_id for _, row in ranked]}
    ratings = {each.player_id: each for each in Rating.objects.filter(**of_page)}
    rated = Tally.objects.filter(**of_page, period=Period.ALL, opponents=Opponents.PEOPLE)
    tallies = {each.player_id: each for each in (rated if board.is_by_rating else ())}
    rows = []
    for rank, row in ranked:
        rating = ratings.get(row.player_id)
        tally = row if isinstance(row, Tally) else tallies.get(row.player_id, Tally())
        rows.append(
            {
                "rank": rank,
                "name": row.player.name,
                "is_bot": row.player.is_bot,
                "wins": tally.wins,
                "played": tally.played,
                "rating": rating and rating.points,
                "provisional": rating is None or rating.is_provisional,
            }
        )
    return rows
