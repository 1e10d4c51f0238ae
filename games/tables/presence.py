"""Being at a table, leaving it, and coming back."""

from operator import attrgetter

from django.utils import timezone

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player, Seat
from games.models.seat import CONNECTED_FOR, Absence
from games.tables.changes import changing
from games.tables.errors import LoggedOut, NotAllowed
from games.tables.results import finish
from games.tables.table import Table


def mark_connected(match_id: str, player: Player, is_connected: bool) -> None:
    with changing(match_id) as table:
        mark_seen(table, player, is_connected)


def mark_seen(table: Table, player: Player, is_connected: bool = True) -> None:
    """Record whether the player is connected. This is tracked only in the waiting room."""
    if table.match.is_open and (seat := table.find_seat(player)):
        seat.connected_until = table.now + CONNECTED_FOR * is_connected


def keep_waiting(match: Match, player: Player | None) -> None:
    """Keep a player connected who polls the waiting room instead of holding a socket."""
    seat = match.seats.filter(player=player).first() if player and match.is_open else None
    if player and seat and is_fading(seat):
        mark_connected(match.pk, player, True)


def drop_lapsed_seats(table: Table) -> None:
    """Unseat anyone who has been away from the waiting room for longer than `Match.patience`.

    Except in quick pairing, the seat stays reserved for them in case they come back.
    """
    for seat in table.people:
        if seat.player and seat.lapses_at and seat.lapses_at <= table.now:
            if not table.match.is_quick:
                table.match.reservations.create(player=seat.player)
            stand_up(table, seat)


def is_fading(seat: Seat) -> bool:
    return (seat.connected_until or timezone.now()) < timezone.now() + CONNECTED_FOR / 2


def leave(match_id: str, player: Player) -> None:
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if table.match.is_open:
            stand_up(table, seat)
        elif table.match.is_playing and not table.is_out(seat):
            mark_absent(table, seat, Absence.LEFT)


def step_out(match_id: str, player: Player) -> None:
    """Take a suspended player out of a match. If they were already absent, that reason is kept."""
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if table.match.is_open:
            stand_up(table, seat)
        elif table.match.is_playing and not table.is_out(seat) and not seat.absence:
            mark_absent(table, seat, Absence.SUSPENDED)


def take_seat_back(match_id: str, player: Player) -> None:
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if seat.player and not seat.player.is_active:
            raise LoggedOut(_("Your login has ended."))
        if not table.match.is_playing:
            raise Refused(_("The match isn't in progress."), code="not_playing")
        if seat.has_left:
            message = _("You have left this match, so a bot keeps your seat.")
            raise NotAllowed(message, code="has_left")
        if seat.absence == Absence.SUSPENDED and table.is_out(seat):
            message = _("The stand-in is out of the match, which costs you no rating.")
            raise Refused(message, code="stand_in_is_out")
        if seat.absence:
            mark_present(seat)


def mark_absent(table: Table, seat: Seat, absence: Absence) -> None:
    seat.absence = absence
    if seat.absent_since is None:
        seat.absent_since, seat.due_at = table.now, None


def mark_present(seat: Seat) -> None:
    seat.absence, seat.absent_since, seat.timeouts, seat.due_at = "", None, 0, None


def stand_up(table: Table, seat: Seat) -> None:
    """Remove a seat from an open table. Later arrivals move up, so seat 0 is always the host's."""
    positions = [person.position for person in table.people]
    table.seats.remove(seat)
    seat.delete()
    for position, person in zip(positions, table.people, strict=False):
        if person.position != position:
            person.position = position
            # Save now, because this same change may seat a newcomer in the freed position.
            person.save(update_fields=["position"])
    table.seats.sort(key=attrgetter("position"))
    if not table.people:
        finish(table)
