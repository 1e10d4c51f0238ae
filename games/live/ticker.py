"""The thread that attends to whatever comes due. All that it must know is in the database."""

import logging
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import DatabaseError, close_old_connections, connection, transaction
from django.utils import timezone

from games.live.agenda import Agenda
from games.live.loop import Loop
from games.outages import TransactionLost, is_lock_timeout, is_outage
from games.tables import cache, clock, outages, overload
from games.tables.clock import Change
from games.tables.outages import DOWNTIME
from games.tables.overload import Queue
from games.tables.signals import news
from games.tables.table import Table
from games.transactions import commit_together, impatient

RETRY_BROKEN_MATCH = timedelta(minutes=1)
HEARTBEAT = timedelta(seconds=1)
HORIZON = timedelta(minutes=2)
"""What is due later than this is left to the sweep, which finds it within a heartbeat."""
LARGEST_BATCH = 16
"""People's moves may have to wait for a batch."""
LISTEN_SECONDS = 0.1
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 5
"""After a lock has stayed taken. The pause doubles, since each try keeps the others waiting."""
EXPERTS_AWAITED = 4

logger = logging.getLogger(__name__)


class Ticker(Loop):
    """It takes up several matches at a time, so that their changes share one wait for the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._due: Agenda[str] = Agenda()
        """The matches that need attention soon."""
        self._decided: Agenda[tuple[str, Change]] = Agenda()
        self._held_up: dict[str, float] = {}
        """The matches whose changes are waiting for a lock, each with its last pause."""
        self._may_be_more = False
        self._waiters = ThreadPoolExecutor(EXPERTS_AWAITED, "Expert")
        self._questions: deque[tuple[str, Callable[[int], None], float]] = deque()
        self._beat_at: datetime | None = None
        """This server's last heartbeat. None at the start, and after the database has failed."""
        self._first_heard: datetime | None = None
        news.connect(self._hear)

    def run(self) -> None:
        super().run()
        news.disconnect(self._hear)
        self._waiters.shutdown(cancel_futures=True)
        with suppress(DatabaseError), closing(connection):
            _make_together(self._decided.take(sys.maxsize, timezone.now() + HORIZON))

    def step(self) -> float:
        """Attend to the matches that are most overdue."""
        beat_at, self._beat_at = self._beat_at, None  # And so it stays if this step fails.
        now = timezone.now()  # What comes due after this may do so in an outage.
        if beat_at is None or abs(now - beat_at) >= HEARTBEAT:
            if not self._settle_outage(was_away=beat_at is None):
                return LISTEN_SECONDS
            beat_at = now = timezone.now()
            outages.record_heartbeat()
            self._sweep()
        elif self._may_be_more and self._due.seconds_to_next() > 0:
            self._sweep()
        overload.load.delays[Queue.BOTS].note(-self._due.seconds_to_next())
        for match_id in self._due.take(LARGEST_BATCH, now):
            with _set_aside_if_broken(match_id):
                ask, decide = partial(self._ask_expert, match_id), partial(self._decide, match_id)
                clock.attend(match_id, ask, decide)
        self._make(self._decided.take(2 * LARGEST_BATCH, timezone.now()))
        self._beat_at = beat_at
        if self._may_be_more:
            return 0
        to_beat = (beat_at + HEARTBEAT - timezone.now()).total_seconds()
        return max(0, min(self._due.seconds_to_next(), self._decided.seconds_to_next(), to_beat))

    def _make(self, changes: list[tuple[str, Change]]) -> None:
        pauses = {match_id: self._held_up.pop(match_id, 0) for match_id in dict(changes)}
        for match_id, change in _make_together(changes):
            pause = min(2 * pauses[match_id] or FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
            self._held_up[match_id] = pause
            self._decide(match_id, change, pause)

    def _sweep(self) -> None:
        """Finds what this server hasn't heard of, such as the matches of a server that has died."""
        found = clock.due_matches(LARGEST_BATCH, but=list(self._held_up))
        self._may_be_more = len(found) == LARGEST_BATCH
        for match_id, due_at in found:
            self._due.put(match_id, due_at)

    def _settle_outage(self, was_away: bool) -> bool:
        """Give back any time in which no server ran. False while it is too soon to tell.

        A server that was away can't know whether a recent heartbeat is its own last one, or that of
        another server which kept the site going. So it listens for the next.
        """
        heard = outages.last_heartbeat()
        if heard is None:
            restart_clocks()
        elif (silence := timezone.now() - heard) > DOWNTIME:
            for match_id in outages.affected_matches(heard):
                with _set_aside_if_broken(match_id):
                    outages.give_time_back(match_id, heard)
            outages.outage_ended.send_robust(None, down_since=heard)
        elif was_away and self._first_heard in (None, heard) and silence > -DOWNTIME:
            self._first_heard = heard
            return False
        self._first_heard = None
        return True

    def _hear(self, table: Table | None = None, **kwargs: Any) -> None:
        """The server that changed a table has it in its cache, so it sees to what comes next."""
        if table is None:
            return
        due_at = table.match.due_at
        if due_at is None or due_at > table.now + HORIZON:
            self._due.drop(table.match.pk)
        elif self._due.put(table.match.pk, due_at):
            self.wake()

    def _decide(self, match_id: str, change: Change, after: float = 0) -> None:
        if self._decided.put((match_id, change), timezone.now() + timedelta(seconds=after)):
            self.wake()

    def _ask_expert(self, match_id: str, think: Callable[[int], None]) -> None:
        def queue() -> None:
            self._questions.append((match_id, think, time.monotonic()))
            with suppress(RuntimeError):  # The server is stopping. Another will ask again.
                self._waiters.submit(self._await_expert)

        transaction.on_commit(queue)

    def _await_expert(self) -> None:
        match_id, think, asked_at = self._questions.popleft()
        overload.load.delays[Queue.EXPERTS].note(time.monotonic() - asked_at)
        try:
            with _set_aside_if_broken(match_id):
                think(len(self._questions))
        finally:
            close_old_connections()


def restart_clocks() -> None:
    """For a site that has no heartbeat yet, so that the length of its outage is unknown."""
    for match_id in clock.timed_matches():
        with _set_aside_if_broken(match_id):
            clock.restart_clock(match_id)


def _make_together(changes: list[tuple[str, Change]]) -> list[tuple[str, Change]]:
    """A change that fails in the shared commit is tried again alone, where it holds up no other.

    Gives back those that couldn't get a lock.
    """
    failed, held_up = [], []

    def attempt(match_id: str, change: Change) -> None:
        try:
            change()
        except Exception as error:
            if is_outage(error):
                raise
            failed.append((match_id, change))

    if len(changes) > 1:
        with suppress(TransactionLost):
            attempts = [partial(attempt, *each) for each in changes]
            commit_together(attempts, {match_id for match_id, _ in changes}, cache.confirming)
            changes = failed
    for match_id, change in changes:
        try:
            with impatient(), _set_aside_if_broken(match_id):
                change()
        except DatabaseError as error:
            if not is_lock_timeout(error):
                raise
            held_up.append((match_id, change))
    return held_up


@contextmanager
def _set_aside_if_broken(match_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Match %s can't go on. The others will.", match_id)
        clock.postpone(match_id, RETRY_BROKEN_MATCH)
