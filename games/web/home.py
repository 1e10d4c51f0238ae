from typing import Any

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
TURNS_AT_THE_TOP = 3
"""The rest come below the games, so that a new one is never far to scroll to."""


def page(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    own: list[Any] = list(matches.in_progress(player)) if player else []
    urgent = [match for match in own[:TURNS_AT_THE_TOP] if match.my_turn]
    context = {
        "games": GAMES.values(),
        "my_turns": urgent,
        "turn_count": sum(match.my_turn for match in own),
        "in_progress": own[len(urgent) :],
        "admits_guests": settings.CARDSITE_GUESTS,
        "open_tables": matches.open_tables(player)[:OPEN_TABLES_SHOWN],
        "in_play": matches.in_play(player)[:TABLES_TO_WATCH],
        "boards": [(board, board[:TOP_OF_BOARD]) for board in map(leading_board, GAMES.values())],
    }
    return render(request, "games/home.html", context)
