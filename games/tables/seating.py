"""Who gets which seat of a table that is still open."""

from bisect import insort
from collections.abc import Mapping
from itertools import cycle
from operator import attrgetter

from django.conf import settings

from games.engine.errors import Refused
from games.engine.names import name_key
from games.engine.rules import Level
from games.models import Player
from games.models.match import Status
from games.models.seat import Absence
from games.tables.errors import NotAllowed, TableFull
from games.tables.table import Table
from games.transactions import lock

MOST_TABLES = 50
BOT_NAMES = ("Basil", "Clover", "Hazel", "Fennel", "Maple", "Olive", "Rowan", "Sorrel", "Juniper")


def seat_player(table: Table, player: Player, will_add_value: bool) -> None:
    if not table.match.is_open:
        raise TableFull(
            "This table has closed." if table.match.has_ended else "This table is full."
        )
    if player.is_bot and not table.match.allows_bot_accounts:
        raise NotAllowed("The host hasn't opened this table to bot accounts.")
    if table.match.removed.contains(player):
        raise NotAllowed("The host has removed you from this table.")
    _check_room(player)
    position, owes_value = len(table.people), will_add_value and table.match.checkable
    seat = table.match.seats.create(position=position, player=player, owes_value=owes_value)
    table.seats.insert(position, seat)


def _check_room(player: Player) -> None:
    if not settings.CARDSITE_RATE_LIMITS:
        return
    lock(f"seats of {player.pk}")
    held = player.seats.filter(finished_at=None, match__status__in=[Status.OPEN, Status.PLAYING])
    if held.exclude(absence=Absence.LEFT).count() >= MOST_TABLES:
        raise Refused(f"You are already at {MOST_TABLES} tables. Finish or leave one first.")


def seat_bots(table: Table, first: int = 0, chosen: Mapping[int, Level] | None = None) -> None:
    """Bots take the last seats, so that people sit in the order that they came."""
    match = table.match
    levels = {**match.bot_levels, **(chosen or {})}
    taken = {name_key(seat.name) for seat in table.seats}
    names = (name for name in cycle(BOT_NAMES) if name_key(name) not in taken)
    free = set(range(first, match.seat_count)) - {seat.position for seat in table.seats}
    for position in sorted(free):
        bot = match.seats.create(
            position=position, bot_level=levels[position], bot_name=next(names)
        )
        insort(table.seats, bot, key=attrgetter("position"))
