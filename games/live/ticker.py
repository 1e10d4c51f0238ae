"""The thread that attends to whatever comes due. All that it knows is in the database."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import close_old_connections
from django.utils import timezone

from games.live.loop import LONGEST_SLEEP, Loop, is_outage
from games.tables import clock
from games.tables.signals import news
from games.tables.table import Table

RETRY_BROKEN_MATCH = timedelta(minutes=1)
DOWNTIME = timedelta(seconds=4)
"""So long without a look at the database means that nobody could move."""
EXPERTS_AWAITED = 4

logger = logging.getLogger(__name__)


class Ticker(Loop):
    def __init__(self) -> None:
        super().__init__()
        self._waiters = ThreadPoolExecutor(EXPERTS_AWAITED, "Expert")
        self._looked_at: datetime | None = None

    def run(self) -> None:
        news.connect(self._hear)
        super().run()
        self._waiters.shutdown()
        news.disconnect(self._hear)

    def step(self) -> float:
        """Attend to the match that is most overdue."""
        looked_at, self._looked_at = self._looked_at, None  # And so it stays if this step fails.
        due = clock.next_due()
        if looked_at is None or timezone.now() - looked_at > DOWNTIME:
            restart_clocks()
            due = clock.next_due()
        looked_at = timezone.now()  # Before the work, since that may be where the server stalls.
        sleep = self._attend(due)
        self._looked_at = looked_at
        return sleep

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
            clock.attend(match_id, lambda move: self._waiters.submit(_finish, match_id, move))
        return 0


def restart_clocks() -> None:
    """Nobody could move while the server was down, so nobody loses time by it."""
    for match_id in clock.timed_matches():
        with _set_aside_if_broken(match_id):
            clock.restart_clock(match_id)


def _finish(match_id: str, move: Callable[[], None]) -> None:
    try:
        with _set_aside_if_broken(match_id):
            move()
    finally:
        close_old_connections()


@contextmanager
def _set_aside_if_broken(match_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Match %s can't go on. The others will.", match_id)
        clock.postpone(match_id, RETRY_BROKEN_MATCH)
