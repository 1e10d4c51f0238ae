"""Lists that run from newest to oldest, and that can be opened at any depth for the same cost.

To reach a page by its number, the database must walk past every earlier row. A cursor gives it a
time to start from instead, which an index finds at once.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

NEARBY = 100
"""So few rows are skipped in no time."""

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_CURSOR = re.compile(r"([0-9]{1,9})_([0-9]{1,17})_([0-9]{1,9}|-[0-9]{1,2})")


class Cursor(NamedTuple):
    """Where a page starts. It names no row, since a private match's id is its invitation."""

    page: int
    at: datetime
    skip: int
    """How many rows later than the first that is no newer than `at`. Below 0, how many earlier."""

    def __str__(self) -> str:
        return f"{self.page}_{(self.at - _EPOCH) // _TICK}_{self.skip}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        if not (found := _CURSOR.fullmatch(text)):
            return None
        page, ticks, skip = map(int, found.groups())
        return cls(page, _EPOCH + ticks * _TICK, skip)

    def turned(self, pages: int, size: int) -> Self:
        return self._replace(page=self.page + pages, skip=self.skip + pages * size)


class DatedList(ABC):
    """Newest first, by each row's `listed_at`."""

    @abstractmethod
    def __getitem__(self, part: slice) -> list[Any]: ...

    @abstractmethod
    def until(self, at: datetime) -> "DatedList":
        """The rows that are no newer than this."""

    @abstractmethod
    def times_after(self, at: datetime, most: int) -> list[datetime]:
        """Of the rows that are newer than this, oldest first."""

    @abstractmethod
    def count_between(self, after: datetime, until: datetime) -> int: ...

    def counting_forward(self, cursor: Cursor) -> Cursor:
        """The same place, with a `skip` of 0 or more."""
        page, at, skip = cursor
        if skip < 0 and (newer := self.times_after(at, -skip)):
            at, skip = newer[-1], skip + self.count_between(at, newer[-1])
        return Cursor(page, at, max(0, skip))


class NewestFirst(DatedList):
    """For a queryset with the annotation `listed_at`, which an index should be able to order."""

    def __init__(self, rows: QuerySet[Any]) -> None:
        self.rows = rows.order_by("-listed_at", "-pk")

    def __getitem__(self, part: slice) -> list[Any]:
        return list(self.sliced(part.start or 0, part.stop))

    def sliced(self, start: int, stop: int) -> QuerySet[Any]:
        """A deep slice first finds its time. Skipping rows is quicker without the tie-break."""
        if start > NEARBY:
            every_time = self.rows.order_by("-listed_at").values_list("listed_at", flat=True)
            times = list(every_time[start - NEARBY : start + 1])
            if len(times) <= NEARBY:
                return self.rows.none()
            if times[0] != times[-1]:
                tied = times.count(times[-1]) - 1
                return self.until(times[-1]).rows[tied : tied + stop - start]
        return self.rows[start:stop]

    def until(self, at: datetime) -> "NewestFirst":
        return NewestFirst(self._within(listed_at__lte=at))

    def times_after(self, at: datetime, most: int) -> list[datetime]:
        newer = self._within(listed_at__gt=at).order_by("listed_at")
        return list(newer.values_list("listed_at", flat=True)[:most])

    def count_between(self, after: datetime, until: datetime) -> int:
        return self._within(listed_at__gt=after, listed_at__lte=until).count()

    def _within(self, **bounds: datetime) -> QuerySet[Any]:
        """These bounds go first. SQLite searches by the first that it meets, and a filter on the
        date may already have given a looser one.
        """
        rows = self.rows.filter(**bounds)
        conditions, added = rows.query.where.children, len(bounds)
        conditions[:] = conditions[-added:] + conditions[:-added]
        return rows


def cursor_of(page: int, rows: Sequence[Any]) -> Cursor | None:
    """For the page that starts with these rows. None if they all have the same time.

    It counts back from a row that is the first with its time, since the page's own first row may
    share its time with some on the page before.
    """
    for index in reversed(range(1, len(rows))):
        if rows[index].listed_at != rows[index - 1].listed_at:
            return Cursor(page, rows[index].listed_at, -index)
    return None
