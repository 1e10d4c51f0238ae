"""Runs requests on a few lasting threads, and queues the rest.

Left alone, Django gives every request a new thread, and so a new database connection. A crowd of
requests could then use up the open files, or leave no connection for the moves.

Each lane has its own threads and its own queue. So a move never queues behind other requests, and
however many people log in or read records, they keep only a thread or two busy.

Python runs one thread at a time, and a move has to win that back after each of its queries. So
while moves are being kept waiting, the requests that are less urgent take turns.
"""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cardsite.gate import Application
from games.tables import overload
from games.tables.overload import Queue
from games.transactions import is_shared

API = "/api/v1"
AT_ONCE = 5
"""Of the requests that are in no lane."""
LONGEST_TURN = 0.25
"""Seconds. A slower request is probably waiting, as for a hint, so the next may start."""

request_thread: ContextVar[ThreadPoolExecutor | None] = ContextVar("request_thread", default=None)
"""The one that the request was given. `cardsite.handler` runs it there."""


class Lane(NamedTuple):
    at_once: int
    requests: tuple[str, ...]
    """Patterns for the start of a method and a path. The API's prefix is left out of the path."""


MOVES = Lane(4, ("POST /matches/[^/]+/moves/", "POST /rooms/[^/]+/move/"))
PASSWORDS = Lane(
    2 if (os.cpu_count() or 1) > 2 else 1,  # A hash keeps a whole core busy.
    (
        "POST /accounts/($|signup|login|claim|password|email|reset|delete)",
        "POST /accounts/second-factor/(?!verify)",
        "POST /(tokens/$|join/|setup/|site/setup/)",
        "POST /admin/(login|password_change|games/player/add|games/player/[^/]+/password)/",
    ),
)
RECORDS = Lane(
    2,
    (
        "GET /(history|leaderboards|players|admin)/",
        "GET /matches/($|[^/]+/replay/)",
        "GET /rooms/(history|[^/]+/(ledger|summary|hands))/",
    ),
)
DOWNLOADS = Lane(1, (r"GET .*(\.csv|/hands\.(txt|phhs))$", "(GET|POST) /accounts/export/"))
TABLES = Lane(1, ("GET /matches/[^/]+/$",))
"""Only on SQLite. These reads wait for no network there, so more threads would only contend."""
MONITORS = Lane(2, ("(GET|HEAD) /(healthz|metrics)$",))
"""A busy server mustn't be taken for a dead one, and its figures matter most when it is busy."""
LANES = (MOVES, PASSWORDS, DOWNLOADS, RECORDS, TABLES, MONITORS)
_PATTERNS = {lane: re.compile("|".join(lane.requests)) for lane in LANES}


def lane_of(method: str, path: str) -> Lane | None:
    request = f"{method} {path.removeprefix(API)}"
    return next((lane for lane, pattern in _PATTERNS.items() if pattern.match(request)), None)


class Turns:
    """For requests that give way to moves."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def taking_one(self) -> AsyncIterator[None]:
        if not overload.load.is_strained:
            yield
            return
        await self._lock.acquire()
        ended = asyncio.Event()
        timer = asyncio.get_running_loop().call_later(LONGEST_TURN, self._end, ended)
        try:
            yield
        finally:
            timer.cancel()
            self._end(ended)

    def _end(self, ended: asyncio.Event) -> None:
        if not ended.is_set():
            ended.set()
            self._lock.release()


class ByAddress:
    """A table's moves wait for each other here, so that a table that is stuck takes one thread."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def alone_at(self, path: str) -> AsyncIterator[None]:
        lock = self._locks.setdefault(path.removeprefix(API), asyncio.Lock())
        with overload.load.lock_waits.waiting():
            await lock.acquire()
        try:
            yield
        finally:
            lock.release()


def in_lanes(application: Application) -> Application:
    turns, slow_turns = Turns(), Turns()  # Apart, so that no table waits for a record page.
    queues = {
        MOVES: queued(application, MOVES.at_once, timed_as=Queue.MOVES, apart=ByAddress()),
        MONITORS: queued(application, MONITORS.at_once),
        PASSWORDS: queued(application, PASSWORDS.at_once),
        DOWNLOADS: queued(application, DOWNLOADS.at_once, turns=slow_turns),
        RECORDS: queued(application, RECORDS.at_once, turns=slow_turns),
        None: queued(application, AT_ONCE, timed_as=Queue.REQUESTS, turns=turns),
    }
    own = queued(application, TABLES.at_once, timed_as=Queue.REQUESTS, turns=turns)
    queues[TABLES] = queues[None] if is_shared() else own

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        await queues[lane_of(scope["method"], scope["path"])](scope, receive, send)

    return admit


def queued(
    application: Application,
    at_once: int = AT_ONCE,
    timed_as: Queue | None = None,
    turns: Turns | None = None,
    apart: ByAddress | None = None,
) -> Application:
    places = asyncio.Semaphore(at_once)
    # A stack, so that a quiet site keeps using one thread and never starts the others.
    idle = [ThreadPoolExecutor(1, "Requests") for _ in range(at_once)]

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        response: list[Any] = []

        async def keep(message: Any) -> None:
            response.append(message)

        async with AsyncExitStack() as held:
            if apart:
                await held.enter_async_context(apart.alone_at(scope["path"]))
            with overload.load.delays[timed_as].waiting() if timed_as else nullcontext():
                await held.enter_async_context(places)
                if turns:
                    await held.enter_async_context(turns.taking_one())
            thread = idle.pop()
            request_thread.set(thread)
            try:
                await application(scope, receive, keep)
            finally:
                idle.append(thread)
        # Sent only after Django has finished, so that a slow reader holds no thread or connection.
        for message in response:
            await send(message)

    return admit
