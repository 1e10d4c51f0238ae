"""History and leaderboards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.records import matches
from games.records.leaderboards import by_wins
from games.registry import GAMES
from games.web.shortcuts import game_or_404, page_or_404, viewer

TOP_OF_BOARD = 10


def history(request: HttpRequest) -> HttpResponse:
    player = None if "everyone" in request.GET else viewer(request)
    page = page_or_404(request, matches.history(player))
    return render(request, "games/history.html", {"page": page, "mine": player is not None})


def leaderboards(request: HttpRequest) -> HttpResponse:
    boards = [(game, by_wins(game)[:TOP_OF_BOARD]) for game in GAMES.values()]
    return render(request, "games/leaderboards.html", {"boards": boards})


def leaderboard(request: HttpRequest, game_key: str) -> HttpResponse:
    game = game_or_404(game_key)
    page = page_or_404(request, by_wins(game))
    return render(request, "games/leaderboard.html", {"game": game, "page": page})
