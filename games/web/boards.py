"""The leaderboards."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.forms.boards import BoardForm
from games.models.standing import Period
from games.records.leaderboards import main_boards
from games.registry import GAMES
from games.shortcuts import game_or_404, page_or_404, viewer

TOP_OF_BOARD = 5


def overview(request: HttpRequest) -> HttpResponse:
    games = []
    for game in GAMES.values():
        tops = [(board, board[:TOP_OF_BOARD]) for board in main_boards(game)]
        games.append((game, [(board, rows) for board, rows in tops if rows] or tops[-1:]))
    return render(request, "games/leaderboards.html", {"games": games})


def page(request: HttpRequest, game_key: str) -> HttpResponse:
    game, player = game_or_404(game_key), viewer(request)
    form = BoardForm(request.GET)
    if not form.is_valid():
        raise Http404
    board = form.chosen(game)
    shown = page_or_404(request, board)
    own = board.place_of(player) if player else None
    context = {
        "games": GAMES.values(),
        "board": board,
        "page": shown,
        "own": None if own in shown.rows else own,
        "kinds": main_boards(game, board.period, board.of_bots),
        "periods": list(Period),
        "provisional_matches": settings.CARDSITE_PROVISIONAL_MATCHES,
        "idle_days": settings.CARDSITE_IDLE_DAYS,
    }
    return render(request, "games/leaderboard.html", context)
