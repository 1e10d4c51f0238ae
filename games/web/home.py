from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.models import Player, SiteSettings
from games.records import matches
from games.records.leaderboards import leading_board
from games.registry import GAMES
from games.shortcuts import PlayerRequest, viewer

TOP_OF_BOARD = 5
OPEN_TABLES_SHOWN = 20
TABLES_TO_WATCH = 5
INVITATIONS_SHOWN = 10
TURNS_AT_THE_TOP = 3
"""Any other turns are listed below the games, so that those stay near the top."""


def page(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {
        "games": GAMES.values(),
        **(_own_matches(player) if player else {}),
        "showcase": [f"{key}/showcase.html" for key in GAMES],  # The first that exists is shown.
        "admits_guests": SiteSettings.current().admits_guests,
        "open_tables": matches.open_tables(player)[:OPEN_TABLES_SHOWN],
        "in_play": matches.in_play(player)[:TABLES_TO_WATCH],
        "boards": [(board, board[:TOP_OF_BOARD]) for board in map(leading_board, GAMES.values())],
    }
    return render(request, "games/home.html", context)


@never_cache
@login_required
def updates(request: PlayerRequest) -> HttpResponse:
    """The player's own parts of the home page, which it polls for."""
    return render(request, "games/home_updates.html", _own_matches(request.user))


def _own_matches(player: Player) -> dict[str, Any]:
    own: list[Any] = list(matches.in_progress(player))
    urgent = [match for match in own[:TURNS_AT_THE_TOP] if match.my_turn]
    return {
        "invitations": matches.invitations_for(player)[:INVITATIONS_SHOWN],
        "my_turns": urgent,
        "turn_count": sum(match.my_turn for match in own),
        # A match that has a page elsewhere, such as a room's hand, is listed by its feature.
        "in_progress": [each for each in own[len(urgent) :] if not each.policy.home],
    }
