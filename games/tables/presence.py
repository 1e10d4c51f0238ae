"""Being at a table, leaving it, and coming back."""

from datetime import timedelta

from django.utils import timezone

from games.engine.errors import Refused
from games.models import Player, Seat
from games.models.seat import Absence
from games.tables.changes import changing
from games.tables.errors import NotAllowed
from games.tables.results import finish
from games.tables.table import Table

CONNECTED_FOR = timedelta(seconds=40)
"""Without a new sign of life. So it also runs out when the socket's server has died."""


def mark_connected(match_id: str, player: Player, is_connected: bool) -> None:
    with changing(match_id) as table:
        if table.match.is_open and (seat := table.find_seat(player)):
            seat.connected_until = table.now + CONNECTED_FOR if is_connected else None


def is_fading(seat: Seat) -> bool:
    return (seat.connected_until or timezone.now()) < timezone.now() + CONNECTED_FOR / 2


def leave(match_id: str, player: Player) -> None:
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if table.match.is_open:
            stand_up(table, seat)
        elif table.match.is_playing and not table.is_out(seat):
            mark_absent(table, seat, Absence.LEFT)


def take_seat_back(match_id: str, player: Player) -> None:
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if not table.match.is_playing:
            raise Refused("The match isn't in progress.")
        if seat.has_left:
            raise NotAllowed("You have left this match, so a bot keeps your seat.")
        if seat.absence:
            mark_present(seat)


def mark_absent(table: Table, seat: Seat, absence: Absence) -> None:
    seat.absence = absence
    if seat.absent_since is None:
        seat.absent_since, seat.due_at = table.now, None


def mark_present(seat: Seat) -> None:
    seat.absence, seat.absent_since, seat.timeouts, seat.due_at = "", None, 0, None


def stand_up(table: Table, seat: Seat) -> None:
    """Those who came later move up, so that seat 0 is always the host's."""
    table.seats.remove(seat)
    seat.delete()
    for position, person in enumerate(table.people):
        person.position = position
    if not table.people:
        finish(table)
