"""What the ticker has coming up, in order of time. Any thread may add to it."""

import heapq
import math
import threading
from collections.abc import Hashable
from datetime import datetime
from itertools import count
from typing import Generic, TypeVar

from django.utils import timezone

T = TypeVar("T", bound=Hashable)


class Agenda(Generic[T]):
    """An item is on it once at most, so putting it there again changes its time."""

    def __init__(self) -> None:
        self._numbers: dict[T, int] = {}
        self._heap: list[tuple[datetime, int, T]] = []
        """An entry that no longer has its item's number stays until it comes to the top."""
        self._counter = count()
        self._lock = threading.Lock()

    def put(self, item: T, at: datetime) -> bool:
        """Says whether it now comes first."""
        with self._lock:
            self._numbers[item] = number = next(self._counter)
            heapq.heappush(self._heap, (at, number, item))
            return self._first_time() == at

    def drop(self, item: T) -> None:
        with self._lock:
            self._numbers.pop(item, None)

    def take(self, most: int, until: datetime) -> list[T]:
        """Those whose time had come by then, the earliest first."""
        taken: list[T] = []
        with self._lock:
            while len(taken) < most and (at := self._first_time()) and at <= until:
                taken.append(heapq.heappop(self._heap)[-1])
                del self._numbers[taken[-1]]
        return taken

    def seconds_to_next(self) -> float:
        """It is negative if that is overdue, and infinite if there is none."""
        with self._lock:
            at = self._first_time()
        return (at - timezone.now()).total_seconds() if at else math.inf

    def _first_time(self) -> datetime | None:
        while self._heap:
            at, number, item = self._heap[0]
            if self._numbers.get(item) == number:
                return at
            heapq.heappop(self._heap)
        return None
