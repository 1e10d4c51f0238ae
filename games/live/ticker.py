"""The thread that attends to whatever comes due. All that it knows is in the database."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import close_old_connections
from django.utils import timezone

from games.live.loop import LONGEST_SLEEP, Loop
from games.outages import is_outage
from games.tables import clock, outages
from games.tables.outages import DOWNTIME
from games.tables.signals import news
from games.tables.table import Table

RETRY_BROKEN_MATCH = timedelta(minutes=1)
HEARTBEAT = timedelta(seconds=1)
LISTEN_SECONDS = 0.1
EXPERTS_AWAITED = 4

logger = logging.getLogger(__name__)


class Ticker(Loop):
    def __init__(self) -> None:
        super().__init__()
        self._waiters = ThreadPoolExecutor(EXPERTS_AWAITED, "Expert")
        self._questions: deque[tuple[str, Callable[[int], None]]] = deque()
        self._beat_at: datetime | None = None
        """This server's last heartbeat. None at the start, and after the database has failed."""
        self._first_heard: datetime | None = None

    def run(self) -> None:
        news.connect(self._hear)
        super().run()
        self._waiters.shutdown()
        news.disconnect(self._hear)

    def step(self) -> float:
        """Attend to the match that is most overdue."""
        beat_at, self._beat_at = self._beat_at, None  # And so it stays if this step fails.
        due = clock.next_due()
        if beat_at is None or abs(timezone.now() - beat_at) >= HEARTBEAT:
            if not self._settle_outage(was_away=beat_at is None):
                return LISTEN_SECONDS
            beat_at = timezone.now()
            outages.record_heartbeat()
            due = clock.next_due()
        sleep = self._attend(due)
        self._beat_at = beat_at
        return sleep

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
        due_at = table.match.due_at if table else None
        if due_at and (due_at - timezone.now()).total_seconds() < LONGEST_SLEEP:
            self.wake()

    def _attend(self, due: tuple[str, datetime] | None) -> float:
        if due is None:
            return LONGEST_SLEEP
        match_id, due_at = due
        if (wait := (due_at - timezone.now()).total_seconds()) > 0:
            return wait
        with _set_aside_if_broken(match_id):
            clock.attend(match_id, partial(self._ask_expert, match_id))
        return 0

    def _ask_expert(self, match_id: str, move: Callable[[int], None]) -> None:
        self._questions.append((match_id, move))
        self._waiters.submit(self._await_expert)

    def _await_expert(self) -> None:
        match_id, move = self._questions.popleft()
        try:
            with _set_aside_if_broken(match_id):
                move(len(self._questions))
        finally:
            close_old_connections()


def restart_clocks() -> None:
    """For a site that has no heartbeat yet, so that the length of its outage is unknown."""
    for match_id in clock.timed_matches():
        with _set_aside_if_broken(match_id):
            clock.restart_clock(match_id)


@contextmanager
def _set_aside_if_broken(match_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Match %s can't go on. The others will.", match_id)
        clock.postpone(match_id, RETRY_BROKEN_MATCH)
