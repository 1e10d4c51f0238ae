"""Processes for slow thinking, which in a thread would hold up every table."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

from pebble import ProcessPool

T = TypeVar("T")


class Workers:
    """They start when first needed, and one that dies or overruns is replaced."""

    def __init__(self, count: int, niceness: int) -> None:
        self.count, self._niceness = count, niceness
        self._pool: ProcessPool | None = None
        self._lock = threading.Lock()
        self._closed: Future[Any] = Future()

    @property
    def is_closed(self) -> bool:
        return self._closed.done()

    def run(self, function: Callable[..., T], *args: Any, seconds: float) -> T:
        """Raises what the function raises, or `TimeoutError`. Time in the queue counts too."""
        if seconds <= 0:
            raise TimeoutError
        try:
            future = self._started().schedule(function, args)
            try:
                # A pool that is stopped never answers for the work that it had.
                wait([future, self._closed], seconds, FIRST_COMPLETED)
                return future.result(0)
            finally:
                future.cancel()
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

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()
            self._pool = None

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


def _step_back(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


BOTS = Workers(min(4, max(1, (os.cpu_count() or 1) - 1)), niceness=5)
COACHES = Workers(1, niceness=19)
"""Apart from the bots', so that no table ever queues behind a review."""
SPARE = Workers(1, niceness=19)
"""For work that nobody is waiting for, so that no review queues behind it either."""
BACKUPS = Workers(1, niceness=5)
