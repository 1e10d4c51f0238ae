"""The thread that attends to whatever comes due. All that it knows is in the database."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

from django.db import close_old_connections
from django.utils import timezone

from games.live.loop import LONGEST_SLEEP, Loop
from games.tables import clock
from games.tables.changes import changed

RETRY_BROKEN_MATCH = timedelta(minutes=1)
EXPERTS_AWAITED = 4

logger = logging.getLogger(__name__)


class Ticker(Loop):
    def __init__(self) -> None:
        super().__init__()
        self._waiters = ThreadPoolExecutor(EXPERTS_AWAITED, "Expert")

    def run(self) -> None:
        changed.connect(self.wake)
        restart_clocks()
        super().run()
        self._waiters.shutdown()
        changed.disconnect(self.wake)

    def step(self) -> float:
        """Attend to the match that is most overdue."""
        due = clock.next_due()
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
    except Exception:
        logger.exception("Match %s can't go on. The others will.", match_id)
        clock.postpone(match_id, RETRY_BROKEN_MATCH)
