"""What happens when a time comes due: bots' moves, timeouts, the next deal, and expiry."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from operator import call

from django.utils import timezone

from games.engine.rules import Level
from games.models import Maker, Match, Seat
from games.models.match import Status
from games.models.seat import Absence
from games.tables import bots
from games.tables.changes import changing
from games.tables.errors import StaleTurn
from games.tables.flow import IDLE_MATCH_EXPIRY
from games.tables.play import make_move
from games.tables.presence import mark_absent
from games.tables.results import finish
from games.tables.table import Table
from games.tables.transactions import writing

TIMEOUTS_BEFORE_STAND_IN = 2
SET_ASIDE = timedelta(seconds=2 * bots.LONGEST_THOUGHT)
"""While an expert thinks. If its server dies meanwhile, the match comes due again."""


def next_due() -> tuple[str, datetime] | None:
    """The match that needs attention first, and when."""
    match = Match.objects.filter(due_at__isnull=False).only("due_at").order_by("due_at").first()
    return (match.pk, match.due_at) if match and match.due_at else None


def attend(match_id: str, in_background: Callable[[Callable[[], None]], object] = call) -> None:
    """Do the next thing that is due at this table, if anything is.

    A bot thinks before the lock is taken, so that it holds up no other table.
    """
    table = Table(match_id)
    for seat in _overdue(table):
        if seat.is_automatic:
            question = bots.Question(table, seat, Level(seat.bot_level or bots.STAND_IN_LEVEL))
            if not question.is_slow:
                _move_as_bot(question)
            elif _set_aside(table.match):
                in_background(partial(_move_as_bot, question))
            return
        if not table.rules.forfeits:
            _move_for(seat, table.rules.on_timeout(table.view(seat), bots.chance), Maker.CLOCK)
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


def _set_aside(seen: Match) -> bool:
    """False if someone else got there first."""
    with writing():
        unchanged = Match.objects.filter(pk=seen.pk, due_at__lte=timezone.now())
        return bool(unchanged.update(due_at=timezone.now() + SET_ASIDE))


def _move_as_bot(question: bots.Question) -> None:
    seat = question.seat
    _move_for(seat, question.answer_somehow(), Maker.PLAYER if seat.is_built_in else Maker.STAND_IN)


def _move_for(due: Seat, move: object, by: Maker) -> None:
    with suppress(StaleTurn), changing(due.match_id) as table:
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
