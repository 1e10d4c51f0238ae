"""What follows from a change: the start, the next deal, the end, and when each seat is due."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.utils.functional import SimpleLazyObject

from games.models import Match, Seat
from games.models.match import Status
from games.models.preferences import Pace
from games.tables import brisk, dealing
from games.tables.events import MatchStarted, TurnBegan, publish
from games.tables.policy import fix_stakes
from games.tables.results import finish, is_decided
from games.tables.table import Table

OPEN_TABLE_EXPIRY = timedelta(days=1)
OPEN_SLOW_TABLE_EXPIRY = timedelta(days=7)
IDLE_MATCH_EXPIRY = timedelta(days=7)
LONGEST_FINAL_PAUSE = timedelta(seconds=12)
"""games/table.css has a class for each second up to this."""
PACES = {Pace.SLOW.value: 1.6, Pace.NORMAL.value: 1, Pace.FAST.value: 0.5}


def proceed(table: Table) -> None:
    match = table.match
    if match.is_open and len(table.seats) == match.seat_count:
        _start(table)
    # A deal may leave nobody to move, as when the blinds put everyone all-in.
    while match.is_playing:
        if is_decided(table):
            finish(table)
        elif not table.waiting and _dealer_due_at(table) <= table.now:
            deal(table)
        else:
            break
    _schedule(table)


def deal(table: Table) -> None:
    """The dealer's next step."""
    # This is lazy, because most of a dealer's steps need no randomness, and reading the seed costs
    # a query.
    chance: Any = SimpleLazyObject(
        partial(dealing.chance, table.match, table.seats, table.match.round_count + 1)
    )
    table.record(table.rules.deal(table.state, chance))


def closes_at(match: Match) -> datetime:
    """When a table that hasn't filled is abandoned."""
    return match.created_at + (OPEN_SLOW_TABLE_EXPIRY if match.is_slow else OPEN_TABLE_EXPIRY)


def _start(table: Table) -> None:
    match = table.match
    match.status, match.started_at = Status.PLAYING, table.now
    match.against_bots = len(table.people) == 1
    if match.clock_is_default and match.against_bots:
        match.clock = None
    for seat in table.people:
        seat.was_guest = seat.is_guest
    fix_stakes(match, table.people)
    publish(match, MatchStarted(match.pk, table.starter_id))


def result_due_at(table: Table) -> datetime | None:
    """When a finished match's page should stop showing the last round, and show the result.

    It is None unless the match finished at the end of a round. So it is None after a resignation.
    """
    match = table.match
    if not match.is_finished or not match.finished_at or match.finished_at != match.moved_at:
        return None
    if table.rules.waiting(table.state):
        return None
    return match.finished_at + min(_pause(table), LONGEST_FINAL_PAUSE)


def _pause(table: Table) -> timedelta:
    """The pause before the next automatic move or deal, at the slowest pace that anyone chose.

    A fast pace never shortens the time for reading the end of a round.
    """
    people = [seat for seat in table.people if not seat.has_left]
    paces = (table.match.bot_pace or seat.player.pace for seat in people if seat.player)
    pace = max((PACES[each] for each in paces), default=1)
    pause = table.rules.final_pause if table.match.is_finished else table.rules.pause
    delays = pause(table.state, [seat.position for seat in people])
    delays *= pace if table.waiting else max(pace, 1)
    return timedelta(seconds=settings.CARDSITE_BOT_DELAY * delays)


def _dealer_due_at(table: Table) -> datetime:
    if table.match.moved_at:
        return table.match.moved_at + _pause(table)
    return dealing.first_deal_at(table.match, table.seats)


def _schedule(table: Table) -> None:
    match, waiting = table.match, table.waiting
    for seat in table.seats:
        was_to_move, seat.to_move = seat.to_move, seat in waiting
        if seat.due_at is None or not seat.to_move:
            seat.is_played_for = seat.to_move and brisk.is_played_for(table, seat)
        if seat.to_move and not was_to_move and seat.player_id and not seat.is_played_for:
            publish(match, TurnBegan(match.pk, seat.player_id, seat.turn))
        if not seat.to_move:
            seat.due_at = None
        elif seat.due_at is None and (allowed := _time_allowed(table, seat)) is not None:
            seat.due_at = table.now + allowed
    if waiting and match.moved_at:
        match.due_at = min(seat.due_at or match.moved_at + IDLE_MATCH_EXPIRY for seat in waiting)
    elif match.is_playing:
        match.due_at = _dealer_due_at(table)
    elif match.is_open:
        lapses = [seat.lapses_at for seat in table.people if seat.lapses_at]
        match.due_at = min([closes_at(match), *lapses])
    else:
        match.due_at = None


def _time_allowed(table: Table, seat: Seat) -> timedelta | None:
    if table.gives_up(seat):
        return timedelta(0)
    if not seat.is_automatic and not seat.is_played_for:
        return table.full_time(seat)
    if table.rules.is_settled(table.state) and not all(map(brisk.plays_along, table.people)):
        # Playing out stops at each of a program's turns, so don't add a pause at every stop.
        return timedelta(0)
    return _pause(table)
