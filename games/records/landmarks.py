"""Places deep in long lists, as this server last found them.

An address with a page's number and no cursor makes the database walk past every earlier row. The
place that it reaches is remembered, so that page and those near it are then found at once. A
program that goes through a list by number therefore doesn't walk from the top for every page.
"""

import threading
from collections.abc import Hashable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache
from django.utils import timezone

from games.records.paging import Cursor, DatedList

SPACING = 1000
"""Rows. A list has at most one landmark in so many, and none in the first so many."""
SETTLED = timedelta(hours=26)
"""Newer rows come and go, as when the daily deal closes, so they are counted again every time."""
TRUSTED = timedelta(minutes=10)
"""If an older row does come or go, deep pages start one row out for at most so long."""

_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


class Landmark(NamedTuple):
    at: datetime
    depth: int
    """How many of the rows that had settled by `counted_at` are newer than `at`."""
    counted_at: datetime


_landmarks: LRUCache[Hashable, Landmark] = LRUCache(5000)
_lock = threading.Lock()


class DeepPlace:
    """The row at `start` in a list. Use it within one `snapshot`, so that its counts agree."""

    def __init__(self, name: Hashable, rows: DatedList, start: int) -> None:
        """The `name` must say all that the list depends on, including who reads it."""
        self._rows, self._start, now = rows, start, timezone.now()
        keys = [(name, start // SPACING + away) for away in (0, -1, 1)]
        with _lock:
            near = list(filter(None, map(_landmarks.get, keys)))
        self._known = next((each for each in near if now - each.counted_at < TRUSTED), None)
        self._key, self._counted_at = keys[0], self._known.counted_at if self._known else now

    def cursor(self, page: int) -> Cursor | None:
        """None unless a landmark is near."""
        if self._known is None:
            return None
        return Cursor(page, self._known.at, self._start - self._unsettled - self._known.depth)

    def remember(self, found: Cursor) -> None:
        if found.at <= self._counted_at - SETTLED:
            depth = self._start - found.skip - self._unsettled
            with _lock:
                _landmarks[self._key] = Landmark(found.at, depth, self._counted_at)

    @cached_property
    def _unsettled(self) -> int:
        return self._rows.count_between(self._counted_at - SETTLED, _END_OF_TIME)
