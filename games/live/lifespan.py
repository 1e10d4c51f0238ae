"""What runs beside the pages and sockets, from the server's start to its stop."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from games import workers
from games.coaching import reviews
from games.live.jobs import JobRunner
from games.live.load_watch import LoadWatch, probe_sockets
from games.live.loop import LONGEST_SLEEP, Loop
from games.live.ticker import Ticker
from games.ratings.skills import resume_rerating
from games.tables import attendance
from games.transactions import is_shared


class AttendanceWriter(Loop):
    def step(self) -> float:
        attendance.register.save()
        return LONGEST_SLEEP


class Coach(Loop):
    def step(self) -> float:
        for _ in reviews.work():
            if self.is_stopping:
                break
        return LONGEST_SLEEP


class Rerater(Loop):
    def step(self) -> float:
        resume_rerating()
        self.stop()
        return 0


async def lifespan(
    scope: Mapping[str, Any],
    receive: Callable[[], Awaitable[Any]],
    send: Callable[[Any], Awaitable[None]],
) -> None:
    ticker, jobs = Ticker(), JobRunner()
    loops = [ticker, jobs, AttendanceWriter(), Coach(), Rerater(), LoadWatch()]
    if is_shared():
        from games.live.listener import Listener  # A site on SQLite is spared loading psycopg.

        loops.append(Listener())
    await receive()
    for loop in loops:
        loop.start()
    probe = asyncio.create_task(probe_sockets())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    probe.cancel()
    for loop in loops:
        loop.stop()
    # These come first, so that the jobs which use them end.
    workers.SPARE.close()
    workers.BACKUPS.close()
    # The others are not waited for, since they take their work up again after any kind of stop.
    await asyncio.to_thread(ticker.join)
    await asyncio.to_thread(jobs.join)
    workers.BOTS.stop()
    workers.COACHES.stop()
    await send({"type": "lifespan.shutdown.complete"})
