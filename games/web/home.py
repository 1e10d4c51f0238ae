from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.records import matches
from games.records.leaderboards import leading_board
from games.registry import GAMES
from games.shortcuts import viewer

TOP_OF_BOARD = 5
OPEN_TABLES_SHOWN = 20
TABLES_TO_WATCH = 5


def page(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    own = list(matches.in_progress(player)) if player else []
    context = {
        "games": GAMES.values(),
        "my_turns": [match for match in own if vars(match)["my_turn"]],
        "in_progress": [match for match in own if not vars(match)["my_turn"]],
        "admits_guests": settings.CARDSITE_GUESTS,
        "open_tables": matches.open_tables(player)[:OPEN_TABLES_SHOWN],
        "in_play": matches.in_play(player)[:TABLES_TO_WATCH],
        "boards": [(board, board[:TOP_OF_BOARD]) for board in map(leading_board, GAMES.values())],
    }
    return render(request, "games/home.html", context)
