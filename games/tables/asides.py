"""Moves that take no turn. They leave the clocks, the result and the ratings as they are."""

from datetime import datetime
from math import ceil

from games.engine.rules import Aside
from games.engine.translation import gettext_lazy as _
from games.models import Match, Seat
from games.tables.errors import NotAllowed, StaleTurn
from games.tables.flow import LONGEST_FINAL_PAUSE
from games.tables.table import Table


def seconds_for_asides(match: Match, now: datetime) -> int:
    """How many more seconds a finished match accepts asides.

    It accepts them for as long as its last round can still be on screen.
    """
    if not match.is_finished or not match.finished_at:
        return 0
    return max(0, ceil((match.finished_at + LONGEST_FINAL_PAUSE - now).total_seconds()))


def make_aside(table: Table, seat: Seat, aside: Aside) -> None:
    match = table.match
    if match.is_open:
        raise StaleTurn(_("The match hasn't started."), code="not_started")
    if match.has_ended and not seconds_for_asides(match, table.now):
        raise StaleTurn(_("It is too late for that now."), code="match_over")
    if seat.has_left:
        raise NotAllowed(_("You have left this match."), code="has_left")
    moved_at = match.moved_at
    table.record(table.rules.play(table.state, seat.position, aside))
    # An aside must not restart the pause after the last move. `Rules.pause` can lengthen that pause
    # instead.
    match.moved_at = moved_at
