"""Takes the sockets' blocking work off the event loop.

Handing work to a thread and back costs as much as drawing a table does. So the errands that have
piled up go over together: a move's four drawings at the least, and more when the server is busy.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import translation

from games.transactions import commit_together, is_shared

T = TypeVar("T")

MOVES_MAY_WAIT = is_shared()
"""For another server's lock. Then each goes alone, so that it holds up no other table."""
THREADS = 4 if MOVES_MAY_WAIT else 1
"""More would only contend for Python."""
LARGEST_BATCH = 256
"""None is answered before the last is done."""


@dataclass(slots=True)
class Errand:
    job: Callable[[], Any]
    is_move: bool
    done: asyncio.Future[None]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = None if self.done.cancelled() else self.job()
        except Exception as error:
            self.error = error
            if not connection.in_atomic_block:
                close_old_connections()  # The next one mustn't inherit a broken connection.


# Every call asks which language is active, and Django is slow to answer while none is.
_threads = ThreadPoolExecutor(THREADS, "Sockets", translation.activate, (settings.LANGUAGE_CODE,))
_waiting: deque[Errand] = deque()
_runners: set[asyncio.Task[None]] = set()


async def in_thread(function: Callable[..., T], *args: Any, is_move: bool = False) -> T:
    loop = asyncio.get_running_loop()
    errand = Errand(partial(function, *args), is_move, loop.create_future())
    _waiting.append(errand)
    if len(_runners) < THREADS:
        _runners.add(loop.create_task(_work_off()))
    await errand.done
    if errand.error:
        raise errand.error
    return cast(T, errand.result)


async def _work_off() -> None:
    try:
        while _waiting:
            batch = _next_batch()
            try:
                await asyncio.get_running_loop().run_in_executor(_threads, _run, batch)
            except Exception as error:
                _fail(batch, error)
            for errand in batch:
                if not errand.done.cancelled():
                    errand.done.set_result(None)
    finally:
        _runners.discard(asyncio.current_task())


def _next_batch() -> list[Errand]:
    batch = [_waiting.popleft()]
    while _waiting and len(batch) < LARGEST_BATCH:
        if MOVES_MAY_WAIT and (batch[0].is_move or _waiting[0].is_move):
            break
        batch.append(_waiting.popleft())
    return batch


def _run(batch: list[Errand]) -> None:
    moves = [errand for errand in batch if errand.is_move]
    if len(moves) > 1:
        batch = [errand for errand in batch if not errand.is_move]
        try:
            commit_together(move.run for move in moves)
        except Exception as error:
            _fail(moves, error)
    for errand in batch:
        errand.run()
    close_old_connections()


def _fail(errands: list[Errand], error: Exception) -> None:
    for errand in errands:
        errand.error = error
