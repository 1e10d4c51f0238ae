"""Who gets which seat of a table that is still open."""

from bisect import insort
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.engine.errors import Refused
from games.engine.names import name_key
from games.engine.rules import Level, Variant
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Reservation, Seat
from games.models.match import UNFINISHED
from games.models.seat import CONNECTED_FOR, Absence
from games.prepared import prepared
from games.tables import sql
from games.tables.errors import NotAllowed, TableFull
from games.tables.table import Table
from games.transactions import lock_each

MOST_TABLES = 50
BOT_NAMES = ("Basil", "Clover", "Hazel", "Fennel", "Maple", "Olive", "Rowan", "Sorrel", "Juniper")


def check_seat_count(variant: Variant, seats: int) -> None:
    if seats in variant.seats:
        return
    if len(variant.seats) == 1:
        message = _("%(game)s is for %(most)s players, not %(seats)s.")
    else:
        message = _("%(game)s is for %(fewest)s to %(most)s players, not %(seats)s.")
    fewest, most = variant.seats[0], variant.seats[-1]
    raise Refused(
        message, code="seat_count", game=variant.title, fewest=fewest, most=most, seats=seats
    )


def seat_player(
    table: Table, player: Player, will_add_value: bool, position: int | None = None
) -> None:
    """Seat a player at `position`, or else in the first free seat."""
    match = table.match
    if match.has_ended:
        raise TableFull(_("This table has closed."), code="table_closed")
    if not match.is_open or (match.is_quick and _has_block(table, player)):
        raise TableFull(_("This table is full."))
    check_welcome(match, player, is_removed=bool(_removal(match.pk, player.pk)))
    free = _free_positions(table)
    invited = _invited(match.pk)
    if invited and match.reservations.held().exclude(player=player).count() >= len(free):
        raise TableFull(_("The seats that are left are reserved."), code="seats_reserved")
    give_seat(table, player, will_add_value, free[0] if position is None else position)
    if player.pk in invited:
        match.reservations.filter(player=player).delete()


def check_welcome(match: Match, player: Player, is_removed: bool) -> None:
    if player.is_bot and not match.allows_bot_accounts:
        message = _("The host hasn't opened this table to bot accounts.")
        raise NotAllowed(message, code="no_bot_accounts")
    if is_removed:
        raise NotAllowed(_("The host has removed you from this table."), code="removed")


def give_seat(table: Table, player: Player, will_add_value: bool, position: int) -> None:
    """Seat a player, where the caller has checked that the seat is free and not reserved."""
    if not table.match.policy.assigns_seats:
        _check_room(player)
    table.starter_id = player.pk
    _add_seat(
        table,
        position=position,
        player=player,
        owes_value=will_add_value and table.match.takes_values,
        connected_until=table.now + CONNECTED_FOR,
    )


def seat_bot(table: Table, position: int, level: Level | None = None, name: str = "") -> None:
    taken = {name_key(seat.name) for seat in table.seats}
    name = name or next(each for each in BOT_NAMES if name_key(each) not in taken)
    level = level or table.match.bot_levels[position]
    _add_seat(table, position=position, bot_level=level, bot_name=name)


def seat_bots(table: Table, first: int = 0, chosen: Mapping[int, Level] | None = None) -> None:
    """Put a bot in every free seat from position `first` on, even if it is reserved."""
    for position in _free_positions(table):
        if position >= first:
            seat_bot(table, position, (chosen or {}).get(position))


def lock_seats_of(players: Iterable[Player]) -> None:
    """Lock these players' seats while their tables are counted.

    The locks are taken in a fixed order, so that two callers can't deadlock.
    """
    lock_each([f"seats of {player_id}" for player_id in sorted(each.pk for each in players)])


def _check_room(player: Player) -> None:
    if not settings.CARDSITE_RATE_LIMITS:
        return
    lock_seats_of([player])
    held = player.seats.filter(finished_at=None, match__status__in=UNFINISHED)
    if held.exclude(absence=Absence.LEFT).count() >= MOST_TABLES:
        message = _("You are already at %(most)s tables. Finish or leave one first.")
        raise Refused(message, code="too_many_tables", most=MOST_TABLES)


@prepared
def _removal(match_id: str, player_id: int) -> QuerySet[Match, str]:
    return Match.objects.filter(pk=match_id, removed=player_id).values_list("pk", flat=True)


@prepared
def _invited(match_id: str) -> QuerySet[Reservation, int]:
    return Reservation.objects.filter(match=match_id).values_list("player", flat=True)


def _has_block(table: Table, player: Player) -> bool:
    return player.blocks_between([seat.player for seat in table.people if seat.player]).exists()


def _free_positions(table: Table) -> list[int]:
    taken = {seat.position for seat in table.seats}
    return [position for position in range(table.match.seat_count) if position not in taken]


def _add_seat(table: Table, **columns: Any) -> None:
    seat = sql.create(Seat(match=table.match, opened_at=table.match.created_at, **columns))
    insort(table.seats, seat, key=attrgetter("position"))
