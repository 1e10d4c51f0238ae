"""The leaderboards."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.standing import Opponents, Period
from games.records.leaderboards import Board, by_rating, by_wins, leading_board, main_boards
from games.registry import GAMES, Game
from games.web.shortcuts import game_or_404, page_or_404, viewer

TOP_OF_BOARD = 5


def overview(request: HttpRequest) -> HttpResponse:
    games = []
    for game in GAMES.values():
        tops = [(board, board[:TOP_OF_BOARD]) for board in main_boards(game)]
        games.append((game, [(board, rows) for board, rows in tops if rows] or tops[-1:]))
    return render(request, "games/leaderboards.html", {"games": games})


def page(request: HttpRequest, game_key: str) -> HttpResponse:
    game, player = game_or_404(game_key), viewer(request)
    board = _chosen_board(request, game)
    shown = page_or_404(request, board)
    own = board.place_of(player) if player else None
    context = {
        "games": GAMES.values(),
        "board": board,
        "page": shown,
        "own": None if own in shown.rows else own,
        "kinds": [by_rating(game), *(by_wins(game, each, board.period) for each in Opponents)],
        "periods": list(Period),
        "provisional_matches": settings.CARDSITE_PROVISIONAL_MATCHES,
        "idle_days": settings.CARDSITE_IDLE_DAYS,
    }
    return render(request, "games/leaderboard.html", context)


def _chosen_board(request: HttpRequest, game: Game) -> Board:
    kind = request.GET.get("board")
    against = request.GET.get("against", Opponents.PEOPLE)
    period = request.GET.get("period", Period.ALL)
    if (
        kind not in (None, "rating", "wins")
        or against not in Opponents.values
        or period not in Period.values
    ):
        raise Http404
    if kind == "wins":
        return by_wins(game, Opponents(against), Period(period))
    return by_rating(game) if kind else leading_board(game)
