"""Takes the sockets' blocking work off the event loop, a table at a time.

Handing work to a thread and back costs as much as drawing a table does. So whatever one table's
sockets have asked for goes over together, and runs in the order that it was asked for.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import close_old_connections

from games.tables.transactions import is_shared

T = TypeVar("T")

# More would only contend for Python, except where one may be waiting for another server.
_threads = ThreadPoolExecutor(4 if is_shared() else 1, "Sockets")


@dataclass(slots=True)
class _Errand:
    job: Callable[[], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.job()
        except Exception as error:
            self.error = error
            close_old_connections()  # The next errand mustn't inherit a broken one.

    def report(self) -> None:
        if self.answer.cancelled():
            return
        if self.error:
            self.answer.set_exception(self.error)
        else:
            self.answer.set_result(self.result)


_queues: dict[str, list[_Errand]] = {}
_runners: set[asyncio.Task[None]] = set()  # The loop itself holds tasks only weakly.


async def in_thread(match_id: str, job: Callable[[], T]) -> T:
    loop = asyncio.get_running_loop()
    if match_id not in _queues:
        _queues[match_id] = []
        _runners.add(runner := loop.create_task(_work_off(match_id)))
        runner.add_done_callback(_runners.remove)
    answer: asyncio.Future[T] = loop.create_future()
    _queues[match_id].append(_Errand(job, answer))
    return await answer


async def _work_off(match_id: str) -> None:
    try:
        while errands := _queues[match_id]:
            _queues[match_id] = []
            await asyncio.get_running_loop().run_in_executor(_threads, _run, errands)
            for errand in errands:
                errand.report()
    finally:
        del _queues[match_id]


def _run(errands: list[_Errand]) -> None:
    for errand in errands:
        errand.run()
    close_old_connections()
