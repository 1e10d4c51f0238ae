"""Processes for slow thinking, which in a thread would hold up every table."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar, cast

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

TIME_TO_START = 10
"""Seconds that are added to a caller's wait while new processes load their code."""
TIME_TO_FINISH = 2
"""Seconds that work may go on after its own time, before its process is taken for hung."""


class _Skipped(TimeoutError):
    pass


class Workers:
    """They start when first needed, and one that dies or overruns is replaced."""

    def __init__(self, count: int, niceness: int) -> None:
        self.count, self._niceness = count, niceness
        self._pool: ProcessPool | None = None
        self._is_warm = False
        self._lock = threading.Lock()
        self._closed: Future[Any] = Future()

    @property
    def is_closed(self) -> bool:
        return self._closed.done()

    def run(self, function: Callable[..., T], *args: Any, seconds: float) -> T:
        """Raises what the function raises, or `TimeoutError`. Time in the queue counts too.

        A caller who gives up costs no process its life, or a busy pool would do nothing but start
        new ones. Work that is no longer awaited is skipped when its turn comes.
        """
        if seconds <= 0:
            raise TimeoutError
        try:
            pool = self._started()
            patience = seconds if self._is_warm else seconds + TIME_TO_START
            work = time.monotonic() + patience, function, *args
            future: Future[Any] = pool.schedule(_run_by, work, timeout=seconds + TIME_TO_FINISH)
            future.add_done_callback(self._note_end)
            # A pool that is stopped never answers for the work that it had.
            wait([future, self._closed], patience, FIRST_COMPLETED)
            return cast(T, future.result(0))
        except RuntimeError:
            if self.is_closed:
                raise TimeoutError from None
            raise

    def close(self) -> None:
        """Stop for good. Work that is cut short, or asked for later, has timed out."""
        if not self.is_closed:
            self._closed.set_result(None)
        self.stop()

    def stop(self) -> None:
        with self._lock:
            self._stop_pool()

    def _note_end(self, future: Future[Any]) -> None:
        """A process that died or overran has been replaced by a new one."""
        error = future.exception()
        is_replaced = isinstance(error, ProcessExpired | TimeoutError)
        self._is_warm = isinstance(error, _Skipped) or not is_replaced

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()
            self._pool, self._is_warm = None, False

    def _started(self) -> ProcessPool:
        with self._lock:
            if self.is_closed:
                raise TimeoutError
            if self._pool is None or not self._pool.active:
                self._stop_pool()  # A broken pool leaves its processes running.
                # A fork would inherit the server's sockets, and the locks that its threads hold.
                context: Any = multiprocessing.get_context("spawn")
                self._pool = ProcessPool(self.count, 0, _step_back, [self._niceness], context)
            return self._pool


def _run_by(deadline: float, function: Callable[..., T], *args: Any) -> T:
    """The monotonic clock is the same for all of a machine's processes."""
    if time.monotonic() > deadline:
        raise _Skipped
    return function(*args)


def _step_back(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


BOTS = Workers(min(4, max(1, (os.cpu_count() or 1) - 1)), niceness=5)
COACHES = Workers(1, niceness=19)
"""Apart from the bots', so that no table ever queues behind a review."""
SPARE = Workers(1, niceness=19)
"""For work that nobody is waiting for, so that no review queues behind it either."""
BACKUPS = Workers(1, niceness=5)
