"""Takes the sockets' blocking work off the event loop.

Handing work to a thread and back costs as much as drawing a table does. So the errands that have
piled up go over together: a move's four drawings at the least, and more when the server is busy.
The moves among them share one commit.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import translation

from games.outages import is_failed_write, is_lock_timeout
from games.tables import cache, overload
from games.tables.overload import Queue
from games.transactions import LockBusy, commit_together, impatient, is_shared

T = TypeVar("T")

MOVES_MAY_WAIT = is_shared()
"""For another server's lock. Such a move is then made alone, so that it holds up no other table."""
THREADS = 4 if MOVES_MAY_WAIT else 1
"""For the errands that mostly wait for the database. More would only contend for Python."""
LARGEST_BATCH = 256
"""None is answered before the last is done."""
RETRY_SECONDS = 0.2
"""After a lock has stayed taken. Meanwhile the errand holds no thread, and no lock of its own."""


@dataclass(slots=True)
class Errand:
    job: Callable[[], Any]
    is_move: bool
    done: asyncio.Future[None]
    result: Any = None
    error: Exception | None = None
    match_id: str = ""
    """Of the match that a move is for, if that is known beforehand."""

    def run(self) -> None:
        try:
            self.result, self.error = None if self.done.cancelled() else self.job(), None
        except Exception as error:
            self.error = error
            if not connection.in_atomic_block:
                close_old_connections()  # The next one mustn't inherit a broken connection.


class Lane:
    """A queue of errands, and the threads that work it off."""

    def __init__(self, name: str, threads: int, is_batched: bool = True) -> None:
        # Every call asks which language is active, and Django is slow to answer while none is.
        self._pool = ThreadPoolExecutor(
            threads, name, translation.activate, (settings.LANGUAGE_CODE,)
        )
        self._threads, self._is_batched = threads, is_batched
        self._waiting: deque[Errand] = deque()
        self._runners: set[asyncio.Task[None]] = set()

    def add(self, errand: Errand) -> None:
        self._waiting.append(errand)
        if len(self._runners) < self._threads:
            self._runners.add(asyncio.create_task(self._work_off()))

    async def _work_off(self) -> None:
        try:
            while self._waiting:
                size = min(len(self._waiting), LARGEST_BATCH) if self._is_batched else 1
                batch = [self._waiting.popleft() for _ in range(size)]
                try:
                    await asyncio.get_running_loop().run_in_executor(self._pool, _run, batch)
                except Exception as error:
                    _fail(batch, error)
                for errand in batch:
                    _answer(errand)
        finally:
            self._runners.discard(asyncio.current_task())


_others = Lane("Sockets", THREADS)
# While PostgreSQL works on one batch of moves, the tables of the last are drawn. Drawing hardly
# waits for anything, so a second thread would only take turns with the first, and slow both down.
_drawings = Lane("Drawings", 1) if MOVES_MAY_WAIT else _others
_moves = Lane("Moves", 1) if MOVES_MAY_WAIT else _others
_lone_moves = Lane("Lone moves", THREADS, is_batched=False) if MOVES_MAY_WAIT else _others


async def in_thread(
    function: Callable[..., T],
    *args: Any,
    is_move: bool = False,
    is_drawing: bool = False,
    match_id: str = "",
) -> T:
    done = asyncio.get_running_loop().create_future()
    errand = Errand(partial(function, *args), is_move, done, match_id=match_id)
    (_moves if is_move else _drawings if is_drawing else _others).add(errand)
    with overload.load.delays[Queue.MOVES].waiting() if is_move else nullcontext():
        await done
    if is_lock_timeout(errand.error):
        with overload.load.lock_waits.waiting() if is_move else nullcontext():
            await _retry_while_locked(errand)
    if errand.error:
        raise errand.error
    return cast(T, errand.result)


async def _retry_while_locked(errand: Errand) -> None:
    while is_lock_timeout(errand.error):
        await asyncio.sleep(RETRY_SECONDS)
        errand.is_move, errand.done = False, asyncio.get_running_loop().create_future()
        _lone_moves.add(errand)
        await errand.done


def _run(batch: list[Errand]) -> None:
    if moves := [errand for errand in batch if errand.is_move]:
        match_ids = {move.match_id for move in moves if move.match_id}
        try:
            commit_together([move.run for move in moves], match_ids, cache.confirming)
        except Exception as error:
            _fail(moves, error)
    with impatient():
        for errand in batch:
            if not errand.is_move:
                errand.run()
    close_old_connections()


def _answer(errand: Errand) -> None:
    if errand.done.cancelled():
        return
    if errand.is_move and (isinstance(errand.error, LockBusy) or is_failed_write(errand.error)):
        errand.is_move = False  # Nothing of it was saved, and now it shares no commit.
        _lone_moves.add(errand)
    else:
        errand.done.set_result(None)


def _fail(errands: list[Errand], error: Exception) -> None:
    for errand in errands:
        errand.error = error
