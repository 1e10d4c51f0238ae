"""Takes the sockets' blocking work off the event loop.

Handing work to a thread and back costs as much as drawing a table does. So the errands that have
piled up go over together: a move's four drawings at the least, and more when the server is busy.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.db import close_old_connections

from games.tables.transactions import is_shared, one_commit

T = TypeVar("T")

THREADS = 4 if is_shared() else 1
"""More would only contend for Python, except where one may be waiting for another server."""
LARGEST_BATCH = 64
"""None is answered before the last is done."""


@dataclass(slots=True)
class Errand:
    job: Callable[[], Any]
    is_move: bool
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = None if self.answer.cancelled() else self.job()
        except Exception as error:
            self.error = error

    def report(self) -> None:
        if self.answer.cancelled():
            return
        if self.error:
            self.answer.set_exception(self.error)
        else:
            self.answer.set_result(self.result)


_threads = ThreadPoolExecutor(THREADS, "Sockets")
_waiting: deque[Errand] = deque()
_runners: set[asyncio.Task[None]] = set()


async def in_thread(function: Callable[..., T], *args: Any, is_move: bool = False) -> T:
    loop = asyncio.get_running_loop()
    answer: asyncio.Future[T] = loop.create_future()
    _waiting.append(Errand(partial(function, *args), is_move, answer))
    if len(_runners) < THREADS:
        _runners.add(loop.create_task(_work_off()))
    return await answer


async def _work_off() -> None:
    try:
        while batch := [_waiting.popleft() for _ in range(min(len(_waiting), LARGEST_BATCH))]:
            await asyncio.get_running_loop().run_in_executor(_threads, _run, batch)
            for errand in batch:
                errand.report()
    finally:
        _runners.discard(asyncio.current_task())


def _run(batch: list[Errand]) -> None:
    _make_moves([errand for errand in batch if errand.is_move])
    for errand in batch:
        if not errand.is_move:
            errand.run()
    close_old_connections()


def _make_moves(moves: list[Errand]) -> None:
    try:
        with one_commit() if len(moves) > 1 else nullcontext():
            for move in moves:
                move.run()
    except Exception as error:
        for move in moves:
            move.error = error
