"""What happens when a time comes due: bots' moves, timeouts, the next deal, and expiry."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random, SystemRandom

from django.utils import timezone

from games.engine.rules import Level
from games.models import Maker, Match, Seat
from games.models.match import Status
from games.models.seat import Absence
from games.tables.changes import changing
from games.tables.errors import StaleTurn
from games.tables.flow import IDLE_MATCH_EXPIRY
from games.tables.play import make_move
from games.tables.presence import mark_absent
from games.tables.results import finish
from games.tables.table import Table
from games.tables.transactions import writing

TIMEOUTS_BEFORE_STAND_IN = 2
STAND_IN_LEVEL = Level.MEDIUM

bot_chance: Random = SystemRandom()


def next_due() -> tuple[str, datetime] | None:
    """The match that needs attention first, and when."""
    match = Match.objects.filter(due_at__isnull=False).only("due_at").order_by("due_at").first()
    return (match.pk, match.due_at) if match and match.due_at else None


def attend(match_id: str) -> None:
    """Do the next thing that is due at this table, if anything is."""
    table = Table(match_id)
    for seat in _overdue(table):
        if seat.is_automatic or not table.rules.forfeits:
            _move_for(table, seat)
            return
    with changing(match_id) as table:
        _expire(table)


def postpone(match_id: str, delay: timedelta) -> None:
    with writing():
        Match.objects.filter(pk=match_id, due_at__isnull=False).update(
            due_at=timezone.now() + delay
        )


def restart_clock(match_id: str) -> None:
    with changing(match_id) as table:
        for seat in table.people:
            seat.due_at = None


def timed_matches() -> list[str]:
    matches = Match.objects.filter(status=Status.PLAYING, clock__isnull=False)
    return list(matches.values_list("pk", flat=True))


def _overdue(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.due_at and seat.due_at <= table.now]


def _move_for(seen: Table, due: Seat) -> None:
    """A bot thinks before the lock is taken, so that it holds up no other table."""
    view = seen.view(due)
    if due.is_automatic:
        by = Maker.PLAYER if due.is_built_in else Maker.STAND_IN
        move = seen.rules.bots[Level(due.bot_level or STAND_IN_LEVEL)](view, bot_chance)
    else:
        by, move = Maker.CLOCK, seen.rules.on_timeout(view, bot_chance)
    with suppress(StaleTurn), changing(seen.match.pk) as table:
        seat = table.seats[due.position]
        if seat.due_at != due.due_at:
            return  # Meanwhile its player moved, left or came back.
        make_move(table, seat, due.turn, move, by)
        if by is Maker.CLOCK:
            seat.timeouts += 1
            if seat.timeouts >= TIMEOUTS_BEFORE_STAND_IN:
                mark_absent(table, seat, Absence.TIMED_OUT)


def _expire(table: Table) -> None:
    match = table.match
    if match.is_open and match.due_at and match.due_at <= table.now:
        finish(table)
    is_idle = match.moved_at is not None and match.moved_at + IDLE_MATCH_EXPIRY <= table.now
    for seat in table.people:
        if seat.to_move and seat.due_at is None and is_idle:
            mark_absent(table, seat, Absence.LEFT)
        elif table.rules.forfeits and seat in _overdue(table):
            mark_absent(table, seat, Absence.TIMED_OUT)
