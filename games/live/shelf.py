"""What one socket has just made, kept for a moment for others that need the same."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import TTLCache

T = TypeVar("T")

FRESH_SECONDS = 0.25
"""A drawing tells its page the time, by which the page counts the clocks down."""


class Shelf:
    def __init__(self) -> None:
        self._things: TTLCache[Hashable, Any] = TTLCache(maxsize=32, ttl=FRESH_SECONDS)
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The `key` must name all that `make` depends on."""
        with self._lock:
            try:
                return cast(T, self._things[key])
            except KeyError:
                thing = self._things[key] = make()
                return thing
