"""What follows from a change: the start, the next deal, the end, and when each seat is due."""

from datetime import timedelta
from random import Random, SystemRandom

from django.conf import settings

from games.models import Seat
from games.models.match import Status
from games.tables.results import finish, is_decided
from games.tables.stakes import fix_stakes
from games.tables.table import Table

OPEN_TABLE_EXPIRY = timedelta(days=1)
IDLE_MATCH_EXPIRY = timedelta(days=7)

shuffler: Random = SystemRandom()


def proceed(table: Table) -> None:
    match = table.match
    if match.is_open and len(table.seats) == match.seat_count:
        _start(table)
    # A deal may leave nobody to move, as when the blinds put everyone all-in.
    while match.is_playing:
        if is_decided(table):
            finish(table)
        elif not table.waiting and _pause_is_over(table):
            table.record(table.rules.deal(table.state, shuffler))
        else:
            break
    _schedule(table)


def _start(table: Table) -> None:
    match = table.match
    match.status, match.started_at = Status.PLAYING, table.now
    if match.clock_is_default and len(table.people) == 1:
        match.clock = None
    fix_stakes(match, table.people)


def _pause(table: Table) -> timedelta:
    people = [seat.position for seat in table.people if not seat.has_left]
    return timedelta(seconds=settings.CARDSITE_BOT_DELAY * table.rules.pause(table.state, people))


def _pause_is_over(table: Table) -> bool:
    moved_at = table.match.moved_at
    return moved_at is None or table.now >= moved_at + _pause(table)


def _schedule(table: Table) -> None:
    match, waiting = table.match, table.waiting
    for seat in table.seats:
        seat.to_move = seat in waiting
        if not seat.to_move:
            seat.due_at = None
        elif seat.due_at is None and (allowed := _time_allowed(table, seat)) is not None:
            seat.due_at = table.now + allowed
    if match.is_playing and match.moved_at:
        idle_at = match.moved_at + IDLE_MATCH_EXPIRY
        dues = [seat.due_at or idle_at for seat in waiting]
        match.due_at = min(dues, default=match.moved_at + _pause(table))
    else:
        match.due_at = match.created_at + OPEN_TABLE_EXPIRY if match.is_open else None


def _time_allowed(table: Table, seat: Seat) -> timedelta | None:
    if seat.is_automatic:
        return _pause(table)
    return timedelta(seconds=table.match.clock) if table.match.clock else None
