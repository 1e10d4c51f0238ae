"""Keeps the server's reckoning of its load up to date."""

import asyncio
from contextlib import suppress

from django.db import DatabaseError, close_old_connections

from games.live.executor import in_thread
from games.live.loop import Loop
from games.tables import overload

PROBE_SECONDS = 0.25
REVIEW_SECONDS = 0.5


class LoadWatch(Loop):
    def step(self) -> float:
        overload.load_reviewed.send_robust(None)
        overload.load.review()
        close_old_connections()
        return REVIEW_SECONDS


async def probe_sockets() -> None:
    """It queues as a socket's move does, in the event loop and for a thread, and does nothing."""
    while True:
        with overload.load.delays[overload.Queue.MOVES].waiting(on_purpose=PROBE_SECONDS):
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(DatabaseError):  # That of another errand in its batch.
                await in_thread(bool, is_drawing=True)
