"""History as its page shows it: matches, and among them the rows that features add.

A feature subclasses `Entry`, and marks the class with `@in_history` in a module that its app's
`ready` imports.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from datetime import datetime
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, TypeVar

from django.db.models import F, QuerySet

from games.models import Match, Player
from games.records.history import Criteria, history, history_rows
from games.records.paging import DatedList, NewestFirst
from games.records.spreadsheet import Cells

ROWS_AT_ONCE = 500


class Entry(ABC):
    """One row of history that isn't a match."""

    template: ClassVar[str]
    """The template that renders the row's `<li>`. It is given `entry`."""
    has_ended: ClassVar[bool] = True
    """If false, the CSV download leaves these rows out."""

    def __init__(self, row: Any, wanted: Criteria) -> None:
        self.row, self.player = row, wanted.player
        self.finished_at: datetime = row.finished_at
        self.listed_at = self.finished_at

    @classmethod
    def may_fit(cls, wanted: Criteria) -> bool:
        """A quick test. If it is false, `find` would give nothing, and so isn't asked."""
        return True

    @classmethod
    @abstractmethod
    def find(cls, viewer: Player | None, wanted: Criteria) -> QuerySet[Any]:
        """The rows that fit all of the criteria, and that the viewer may be shown.

        Each has a field or an annotation `finished_at`, which an index should be able to order.
        """

    @abstractmethod
    def cells(self) -> Cells: ...


ENTRIES: list[type[Entry]] = []
EntryT = TypeVar("EntryT", bound=type[Entry])


def in_history(entry: EntryT) -> EntryT:
    ENTRIES.append(entry)
    return entry


class _Key(NamedTuple):
    listed_at: datetime
    pk: Any
    kind: type[Entry] | None
    """None for a match."""


class Timeline(DatedList):
    """Matches and other entries, newest first.

    Like a queryset, it reads only what a slice needs.
    """

    def __init__(self, viewer: Player | None, wanted: Criteria, only_ended: bool = False) -> None:
        self.wanted, self.matches = wanted, NewestFirst(history(viewer, wanted))
        self.others = {
            kind: NewestFirst(kind.find(viewer, wanted).annotate(listed_at=F("finished_at")))
            for kind in ENTRIES
            if (kind.has_ended or not only_ended) and kind.may_fit(wanted)
        }

    def __iter__(self) -> Iterator[Match | Entry]:
        others = (self._entries(kind, each.rows) for kind, each in self.others.items())
        return _newest_first(self.matches.rows.iterator(ROWS_AT_ONCE), *others)

    def __getitem__(self, part: slice) -> list[Match | Entry]:
        start, stop = part.start or 0, part.stop
        others = [_keys(each.rows[:stop], kind) for kind, each in self.others.items()]
        if not any(others):
            return self.matches[start:stop]
        # Even if every other entry were newer, at least this many matches would come before the
        # slice, so they needn't be read.
        skipped = max(0, start - sum(map(len, others)))
        keys = _newest_first(_keys(self.matches.sliced(skipped, stop), None), *others)
        return self._read(list(islice(keys, start - skipped, stop - skipped)))

    def until(self, at: datetime) -> "Timeline":
        rest = copy(self)
        rest.matches = self.matches.until(at)
        rest.others = {kind: each.until(at) for kind, each in self.others.items()}
        return rest

    def times_after(self, at: datetime, most: int) -> list[datetime]:
        return sorted(time for each in self._lists for time in each.times_after(at, most))[:most]

    def count_between(self, after: datetime, until: datetime) -> int:
        return sum(each.count_between(after, until) for each in self._lists)

    @property
    def _lists(self) -> list[NewestFirst]:
        return [self.matches, *self.others.values()]

    def _read(self, keys: list[_Key]) -> list[Match | Entry]:
        def ids(kind: type[Entry] | None) -> list[Any]:
            return [key.pk for key in keys if key.kind is kind]

        found: dict[tuple[Any, Any], Match | Entry] = {
            (None, match.pk): match for match in history_rows(ids(None), self.wanted.player)
        }
        for kind, each in self.others.items():
            for row in each.rows.filter(pk__in=ids(kind)).order_by() if ids(kind) else ():
                found[kind, row.pk] = kind(row, self.wanted)
        return [found[key.kind, key.pk] for key in keys if (key.kind, key.pk) in found]

    def _entries(self, kind: type[Entry], rows: QuerySet[Any]) -> Iterator[Entry]:
        return (kind(row, self.wanted) for row in rows.iterator(ROWS_AT_ONCE))


def _keys(rows: QuerySet[Any], kind: type[Entry] | None) -> list[_Key]:
    return [_Key(at, pk, kind) for at, pk in rows.values_list("listed_at", "pk")]


def _newest_first(*lists: Iterable[Any]) -> Iterator[Any]:
    return iter(merge(*lists, key=attrgetter("listed_at"), reverse=True))
