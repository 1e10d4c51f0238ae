"""What happens when a time comes due: bots' moves, timeouts, the next deal, and expiry."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from operator import call
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import Maker, Match, Seat
from games.models.match import Status
from games.models.seat import Absence
from games.prepared import prepared
from games.tables import bots, brisk, cache, overload
from games.tables.changes import changing
from games.tables.errors import StaleTurn
from games.tables.flow import IDLE_MATCH_EXPIRY, closes_at
from games.tables.play import make_move
from games.tables.presence import drop_lapsed_seats, mark_absent
from games.tables.results import finish
from games.tables.table import Table
from games.transactions import lock, writing

TIMEOUTS_BEFORE_STAND_IN = 2
SET_ASIDE = timedelta(seconds=2 * bots.LONGEST_THOUGHT)
"""How long a match is postponed while its expert thinks. If that server dies meanwhile, the match
comes due again."""
LOOK_AGAIN = timedelta(seconds=1)
"""At a clock that is allowed to overrun."""

Change = Callable[[], object]
"""It checks, under the match's lock, that it still applies."""


def next_due() -> tuple[str, datetime] | None:
    """The match that needs attention first, and when."""
    return next(iter(_first_due()), None)


@prepared
def _first_due() -> QuerySet[Match, Any]:
    due = Match.objects.filter(due_at__isnull=False).order_by("due_at")
    return due.values_list("pk", "due_at")[:1]


def due_matches(most: int, but: Collection[str] = ()) -> list[tuple[str, datetime]]:
    """Those that need attention now, and since when. The longest overdue comes first."""
    due: Any = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.exclude(pk__in=but).values_list("pk", "due_at")[:most])


def _make_here(change: Change, after: float = 0) -> None:
    if after:
        time.sleep(after)
    change()


def attend(
    match_id: str,
    in_background: Callable[[Callable[..., None]], object] = call,
    make: Callable[..., None] = _make_here,
) -> None:
    """Do the next thing that is due at this table, if anything is.

    It is decided before the lock is taken, so that a bot's thinking holds up no other table. Each
    change then goes to `make`, which may be told to hold it for some seconds. An expert's thinking
    goes to `in_background`, which may call it with the number of others that are waiting.
    """
    table = Table(match_id)
    for seat in (overdue := _overdue(table)):
        if table.gives_up(seat):
            move = table.rules.on_absence(table.view(seat), bots.chance)
            return make(partial(_move_for, seat, move, Maker.CLOCK))
        if seat.is_played_for or (seat.is_automatic and table.rules.is_settled(table.state)):
            return make(partial(_play_without_deciding, seat))
        if seat.is_automatic:
            question = bots.question_for(table, seat)
            think = partial(_move_as_bot, question, make)
            if question.is_slow:
                return make(partial(_claim, match_id, partial(in_background, think)))
            return think()
        if not table.rules.forfeits:
            move = table.rules.on_timeout(table.view(seat), bots.chance)
            return make(partial(_move_for, seat, move, Maker.CLOCK))
    if not overdue and any(seat.due_at and seat.due_at <= table.now for seat in table.seats):
        return make(partial(_put_off, match_id, min(overload.grace(), LOOK_AGAIN)))
    return make(partial(_expire, match_id))


def postpone(match_id: str, delay: timedelta, **only_if: object) -> bool:
    """Make the match due later, and return whether that happened.

    It doesn't load the match, which may be unreadable.
    """
    with writing():
        lock(match_id)
        due = Match.objects.filter(pk=match_id, due_at__isnull=False, **only_if)
        return bool(due.update(due_at=timezone.now() + delay, version=F("version") + 1))


def restart_clock(match_id: str) -> None:
    """Start every running clock again from its full time."""
    with changing(match_id) as table:
        for seat in table.people:
            seat.due_at = None
        if _is_idle(table):
            table.match.moved_at = table.now


def timed_matches() -> list[str]:
    """The ids of the matches in play that have a clock, or that have been idle for too long."""
    is_timed = Q(clock__isnull=False) | Q(moved_at__lte=timezone.now() - IDLE_MATCH_EXPIRY)
    return list(Match.objects.filter(is_timed, status=Status.PLAYING).values_list("pk", flat=True))


def _is_idle(table: Table) -> bool:
    moved_at = table.match.moved_at
    return moved_at is not None and moved_at + IDLE_MATCH_EXPIRY <= table.now


def _overdue(table: Table) -> list[Seat]:
    """A person's time isn't up while their move may still be in one of our queues."""

    def is_overdue(seat: Seat) -> bool:
        if seat.due_at is None or seat.due_at > table.now:
            return False
        is_thinking = not (seat.is_automatic or seat.is_played_for or table.gives_up(seat))
        return not is_thinking or seat.due_at + overload.grace() <= table.now

    return list(filter(is_overdue, table.seats))


def _claim(match_id: str, then: Callable[[], object]) -> None:
    """Of the servers that find an expert's turn due, one asks it."""
    if _put_off(match_id, SET_ASIDE):
        then()


def _put_off(match_id: str, delay: timedelta) -> bool:
    """Unless it is no longer due. Unlike `postpone`, this keeps the table in the cache."""
    with writing():
        lock(match_id)
        table = Table(match_id)
        if table.match.due_at is None or table.match.due_at > table.now:
            return False
        table.match.due_at = table.now + delay
        table.save()
        transaction.on_commit(partial(cache.keep, table))
        return True


def _move_as_bot(question: bots.Question, make: Callable[..., None], waiting: int = 0) -> None:
    question.make_way(waiting)
    seat, move = question.seat, question.answer_somehow()
    by = Maker.PLAYER if seat.is_built_in else Maker.STAND_IN
    make(partial(_move_for, seat, move, by), question.seconds_to_hold())


def _move_for(due: Seat, move: object, by: Maker) -> None:
    with suppress(StaleTurn), changing(due.match_id) as table:
        seat = table.seats[due.position]
        if seat.due_at != due.due_at:
            return  # Meanwhile its player moved, left or came back.
        make_move(table, seat, due.turn, move, by)
        if by is Maker.CLOCK and not seat.absence:
            seat.timeouts += 1
            if seat.timeouts >= TIMEOUTS_BEFORE_STAND_IN:
                mark_absent(table, seat, Absence.TIMED_OUT)


def _play_without_deciding(due: Seat) -> None:
    """Play a forced move, or as much as possible of a settled round, in one transaction."""
    with suppress(StaleTurn), changing(due.match_id) as table:
        seat: Seat | None = table.seats[due.position]
        if table.seats[due.position].due_at != due.due_at:
            return
        while seat:
            move = next(iter(table.rules.moves(table.view(seat))))
            by = Maker.PLAYER if seat.is_built_in else Maker.STAND_IN
            make_move(table, seat, seat.turn, move, by)
            table.match.person_moved |= seat.is_played_for
            following = table.waiting if table.rules.is_settled(table.state) else ()
            seat = next(filter(brisk.plays_along, following), None)


def _expire(match_id: str) -> None:
    with changing(match_id) as table:
        match = table.match
        drop_lapsed_seats(table)
        if match.is_open and closes_at(match) <= table.now:
            finish(table)
        for seat in table.people:
            if seat.to_move and seat.due_at is None and _is_idle(table):
                mark_absent(table, seat, Absence.LEFT)
            elif table.rules.forfeits and seat in _overdue(table):
                mark_absent(table, seat, Absence.TIMED_OUT)
