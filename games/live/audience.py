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


class Reading:
    """One reading of a table, for all who asked for it before it began."""

    def __init__(self, match_id: str) -> None:
        self.has_begun = False
        self._match_id, self._lock = match_id, threading.Lock()
        self._table: Table | None = None

    def table(self) -> Table:
        with self._lock:
            self.has_begun = True
            if self._table is None:
                self._table = cache.find(self._match_id) or Table(self._match_id)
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
        if reading is None or reading.has_begun:
            reading = Reading(self._match_id)
            self._reading = ref(reading)  # Its table mustn't outlast its readers.
        return reading

    def vouches_for(self, player: Player, table: Table) -> bool:
        """Whether nothing had ended their logins when the table changed."""
        if seat := table.find_seat(player):  # Its row comes with its player's.
            return seat.player is not None and seat.player.access == player.access
        access = self.shelf.get(("access", table), lambda: Player.access_of(self._player_ids[:]))
        return access.get(player.pk) == player.access


_audiences: WeakValueDictionary[str, Audience] = WeakValueDictionary()


def audience_of(match_id: str) -> Audience:
    """In the event loop."""
    return _audiences.get(match_id) or _audiences.setdefault(match_id, Audience(match_id))
