"""What the sockets of one match share at this server, so that a crowd costs little."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from weakref import WeakValueDictionary, ref

from games.live.shelf import Shelf
from games.models import Player
from games.tables import cache
from games.tables.table import Table


class Roundup:
    """The tables that had news at about the same time. They catch up in one round trip."""

    def __init__(self) -> None:
        self._match_ids: set[str] = set()
        self._has_begun = False
        self._tables: dict[str, Table] | None = None
        self._adding, self._reading = threading.Lock(), threading.Lock()

    def add(self, match_id: str) -> bool:
        """False if it has begun, and so might miss the news."""
        with self._adding:
            if not self._has_begun:
                self._match_ids.add(match_id)
            return not self._has_begun

    def table(self, match_id: str) -> Table | None:
        with self._adding:
            self._has_begun = True
        with self._reading:
            if self._tables is None:
                self._tables = cache.find_changed(self._match_ids)
            return self._tables.get(match_id)


class Reading:
    """One reading of a table, for all who asked for it before it began."""

    def __init__(self, match_id: str, roundup: Roundup) -> None:
        self.roundup = roundup
        self._match_id, self._lock = match_id, threading.Lock()
        self._table: Table | None = None

    def table(self) -> Table:
        with self._lock:
            if self._table is None:
                self._table = self.roundup.table(self._match_id) or Table(self._match_id)
                cache.keep(self._table)
            return self._table


class Audience:
    def __init__(self, match_id: str) -> None:
        self._match_id = match_id
        self._reading: ref[Reading] | None = None
        self._player_ids: list[int] = []

    @cached_property
    def shelf(self) -> Shelf:
        """For spectators, whom most matches never have."""
        return Shelf()

    @contextmanager
    def joined_by(self, player: Player) -> Iterator[None]:
        self._player_ids.append(player.pk)
        try:
            yield
        finally:
            self._player_ids.remove(player.pk)

    def next_reading(self) -> Reading:
        """In the event loop, on news that came without its table."""
        reading = self._reading() if self._reading else None
        roundup = _roundup_with(self._match_id)
        if reading is None or reading.roundup is not roundup:
            reading = Reading(self._match_id, roundup)
            self._reading = ref(reading)  # Its table mustn't outlast its readers.
        return reading

    def vouches_for(self, player: Player, table: Table) -> bool:
        """Whether nothing had ended their logins when the table changed."""
        if seat := table.find_seat(player):  # Its row comes with its player's.
            return seat.player is not None and seat.player.access == player.access
        access = self.shelf.get(("access", table), lambda: Player.access_of(self._player_ids[:]))
        return access.get(player.pk) == player.access


_audiences: WeakValueDictionary[str, Audience] = WeakValueDictionary()
_roundup: ref[Roundup] | None = None


def audience_of(match_id: str) -> Audience:
    """In the event loop."""
    return _audiences.get(match_id) or _audiences.setdefault(match_id, Audience(match_id))


def _roundup_with(match_id: str) -> Roundup:
    """In the event loop."""
    global _roundup
    roundup = _roundup() if _roundup else None
    if roundup is None or not roundup.add(match_id):
        roundup = Roundup()
        roundup.add(match_id)
        _roundup = ref(roundup)
    return roundup
