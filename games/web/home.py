from datetime import datetime
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import Match, Player, Reservation, SiteSettings
from games.prepared import prepared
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
    player, now = viewer(request), timezone.now()
    player_id = matches.id_of(player)
    context = {
        "games": GAMES.values(),
        **(_own_matches(player) if player else {}),
        "showcase": [f"{key}/showcase.html" for key in GAMES],  # The first that exists is shown.
        "admits_guests": SiteSettings.current().admits_guests,
        "open_tables": _seated(_open_tables(player_id, bool(player and player.is_bot), now)),
        "in_play": _seated(_to_watch(player_id, now - matches.STILL_LIVELY, now)),
        "boards": [(board, board[:TOP_OF_BOARD]) for board in map(leading_board, GAMES.values())],
    }
    return render(request, "games/home.html", context)


@never_cache
@login_required
def updates(request: PlayerRequest) -> HttpResponse:
    """The player's own parts of the home page, which it polls for."""
    return render(request, "games/home_updates.html", _own_matches(request.user))


def _own_matches(player: Player) -> dict[str, Any]:
    own: list[Any] = _seated(_unfinished(player.pk))
    urgent = [match for match in own[:TURNS_AT_THE_TOP] if match.my_turn]
    return {
        "invitations": _invitations(player.pk),
        "my_turns": urgent,
        "turn_count": sum(match.my_turn for match in own),
        # A match that has a page elsewhere, such as a room's hand, is listed by its feature.
        "in_progress": [each for each in own[len(urgent) :] if not each.policy.home],
    }


def _seated(found: list[Match]) -> list[Match]:
    if found:
        prefetch_related_objects(found, matches.seats_by("position"))
    return found


_unfinished = prepared(matches.unfinished_of)


@prepared
def _invitations(player_id: int) -> QuerySet[Reservation]:
    return matches.invitations_for(player_id)[:INVITATIONS_SHOWN]


@prepared
def _open_tables(player_id: int, is_bot: bool, now: datetime) -> QuerySet[Match]:
    return matches.joinable(player_id, is_bot, now)[:OPEN_TABLES_SHOWN]


@prepared
def _to_watch(player_id: int, since: datetime, now: datetime) -> QuerySet[Match]:
    return matches.watchable(player_id, since, now)[:TABLES_TO_WATCH]
