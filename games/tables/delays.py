"""How long things have lately had to wait in one of this server's queues."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

REMEMBERED_SECONDS = 30


class Delays:
    """It keeps the longest wait of each second. Any thread may use it."""

    def __init__(self) -> None:
        self._longest: dict[int, float] = {}
        self._waiting_since: dict[object, float] = {}
        self._lock = threading.Lock()

    def note(self, seconds: float) -> None:
        second = int(time.monotonic())
        with self._lock:
            if second not in self._longest:
                since = second - REMEMBERED_SECONDS
                self._longest = {at: wait for at, wait in self._longest.items() if at >= since}
            self._longest[second] = max(seconds, self._longest.get(second, 0))

    @contextmanager
    def waiting(self, on_purpose: float = 0) -> Iterator[None]:
        """The wait counts while it lasts, apart from so many seconds at its start."""
        key, since = object(), time.monotonic() + on_purpose
        with self._lock:
            self._waiting_since[key] = since
        try:
            yield
        finally:
            self.note(time.monotonic() - since)
            with self._lock:
                del self._waiting_since[key]

    def by_second(self, seconds: int) -> list[float]:
        """The longest wait in each of the last so many seconds, up to this one."""
        now = time.monotonic()
        with self._lock:
            since = min(self._waiting_since.values(), default=now)
        self.note(now - since)
        return [self._longest.get(int(now) - ago, 0) for ago in reversed(range(seconds))]

    def longest(self, seconds: int = REMEMBERED_SECONDS) -> float:
        return max(self.by_second(seconds))
