"""Runs requests on a few lasting threads, and queues the rest.

Left alone, Django gives every request a new thread, and so a new database connection. A crowd of
requests could then use up the open files, or leave no connection for the moves.

Each lane has its own threads and its own queue. So a move never queues behind other requests, and
however many people log in or read records, they keep only a thread or two busy.
"""

import asyncio
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, NamedTuple

from cardsite.gate import Application

AT_ONCE = 5
"""Of the requests that are in no lane."""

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
LANES = (MOVES, PASSWORDS, RECORDS)
_PATTERNS = {lane: re.compile("|".join(lane.requests)) for lane in LANES}


def lane_of(method: str, path: str) -> Lane | None:
    request = f"{method} {path.removeprefix('/api/v1')}"
    return next((lane for lane, pattern in _PATTERNS.items() if pattern.match(request)), None)


def in_lanes(application: Application) -> Application:
    queues = {
        lane: queued(application, lane.at_once if lane else AT_ONCE) for lane in (*LANES, None)
    }

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        await queues[lane_of(scope["method"], scope["path"])](scope, receive, send)

    return admit


def queued(application: Application, at_once: int = AT_ONCE) -> Application:
    places = asyncio.Semaphore(at_once)
    # A stack, so that a quiet site keeps using one thread and never starts the others.
    idle = [ThreadPoolExecutor(1, "Requests") for _ in range(at_once)]

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        response: list[Any] = []

        async def keep(message: Any) -> None:
            response.append(message)

        async with places:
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
