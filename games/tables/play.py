"""Making a move. People, bots and clocks all go through this module."""

from datetime import timedelta

from games.engine.rules import Aside
from games.engine.translation import gettext_lazy as _
from games.models import Maker, Player, Seat
from games.tables import overload
from games.tables.asides import make_aside
from games.tables.changes import changing
from games.tables.errors import LoggedOut, NotAllowed, StaleTurn
from games.tables.presence import mark_present
from games.tables.signals import Mover
from games.tables.table import Table


def play(
    match_id: str, player: Player, turn: int | None, move: object, by_page: bool = False
) -> None:
    """A person's move. When this returns, the move is committed."""
    with changing(match_id) as table:
        seat = table.seat_of(player)
        if seat.player and seat.player.access != player.access:
            raise LoggedOut(_("Your login has ended."))
        if isinstance(move, Aside):
            make_aside(table, seat, move)
            return
        make_move(table, seat, turn, move, Maker.PLAYER)
        mark_present(seat)
        seat.moves_by_page = by_page
        table.match.person_moved = True


def make_move(table: Table, seat: Seat, turn: int | None, move: object, by: Maker) -> None:
    if table.match.is_open:
        raise StaleTurn(_("The match hasn't started."), code="not_started")
    if table.match.has_ended:
        raise StaleTurn(_("The match is over."), code="match_over")
    if seat.has_left and by is Maker.PLAYER:
        raise NotAllowed(_("You have left this match."), code="has_left")
    if turn is not None and 0 <= turn < seat.turn:
        raise StaleTurn(_("That turn has already been played."))
    if seat.to_move and turn != seat.turn:
        raise StaleTurn(_("That move wasn't made for this turn. Look at the table, and try again."))
    table.record(table.rules.play(table.state, seat.position, move), by)
    seat.turn += 1
    if seat.time_bank and seat.due_at and not seat.is_automatic:
        left = seat.due_at + overload.grace() - table.now
        seat.time_bank = max(timedelta(0), min(seat.time_bank, left))
    seat.to_move, seat.due_at = False, None
    table.movers.append(_mover(seat, by))


def _mover(seat: Seat, by: Maker) -> Mover:
    if by is Maker.CLOCK:
        return Mover.CLOCK
    return Mover.BOT if seat.is_built_in or by is Maker.STAND_IN else Mover.PLAYER
