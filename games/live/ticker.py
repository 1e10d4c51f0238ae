"""The thread that attends to whatever comes due. All that it knows is in the database."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from games.tables import clock
from games.tables.changes import changed
from games.tables.ratings import resume_rerating

LONGEST_SLEEP = 1.0
"""Seconds. Another process, such as a management command, can't wake this one."""
RETRY_BROKEN_MATCH = timedelta(minutes=1)

logger = logging.getLogger(__name__)


def tick() -> float:
    """Attend to the match that is most overdue, and return the seconds until the next is due."""
    due = clock.next_due()
    if due is None:
        return LONGEST_SLEEP
    match_id, due_at = due
    if (wait := (due_at - timezone.now()).total_seconds()) > 0:
        return min(wait, LONGEST_SLEEP)
    try:
        clock.attend(match_id)
    except Exception:
        logger.exception("Match %s can't go on. The others will.", match_id)
        clock.postpone(match_id, RETRY_BROKEN_MATCH)
    return 0


def restart_clocks() -> None:
    """Nobody could move while the server was down, so nobody loses time by it."""
    for match_id in clock.timed_matches():
        try:
            clock.restart_clock(match_id)
        except Exception:
            logger.exception("The clock of match %s can't be restarted.", match_id)


def finish_voiding() -> None:
    try:
        resume_rerating()
    except Exception:
        logger.exception("The ratings can't be derived anew.")
    finally:
        connection.close()


class Ticker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="ticker", daemon=True)
        self._woken = threading.Event()
        self._stopping = False

    def run(self) -> None:
        changed.connect(self._wake)
        restart_clocks()
        while not self._stopping:
            try:
                sleep = tick()
            except Exception:
                logger.exception("Bots and clocks can't use the database.")
                connection.close()
                sleep = LONGEST_SLEEP
            self._woken.wait(sleep)
            self._woken.clear()
        changed.disconnect(self._wake)
        connection.close()

    def stop(self) -> None:
        self._stopping = True
        self._wake()
        self.join()

    def _wake(self, **kwargs: Any) -> None:
        self._woken.set()


async def lifespan(
    scope: Mapping[str, Any],
    receive: Callable[[], Awaitable[Any]],
    send: Callable[[Any], Awaitable[None]],
) -> None:
    """The ASGI application that runs the ticker for as long as the server runs."""
    ticker = Ticker()
    await receive()
    ticker.start()
    threading.Thread(target=finish_voiding, daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(ticker.stop)
    await send({"type": "lifespan.shutdown.complete"})
