"""Tables in play, as this server last saw them committed.

One is used only after the database has confirmed it, so a change elsewhere can't be missed: every
write to a match in play, or to its seats or facts, raises its version.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.db import connection

if TYPE_CHECKING:
    from games.tables.table import Table

PLAYER_COLUMNS = (
    "name",
    "pace",
    "password",
    "login_epoch",
    "is_active",
    "is_guest",
    "chosen_emblem",
    "plays_forced_cards",
)
"""What a table uses of its players, whose rows have no version."""
CONFIRM = f"""
    SELECT games_match.id, version, {", ".join(PLAYER_COLUMNS)}
    FROM games_match
    JOIN games_seat ON match_id = games_match.id
    JOIN games_player ON player_id = games_player.id
    WHERE games_match.id IN ({{marks}}) ORDER BY position
"""

_tables: LRUCache[str, "Table"] = LRUCache(1000)
_in_memory: WeakValueDictionary[str, "Table"] = WeakValueDictionary()
"""Those, and any more that sockets still hold."""
_lock = threading.Lock()
_player_columns = attrgetter(*PLAYER_COLUMNS)


class _Thread(threading.local):
    def __init__(self) -> None:
        self.confirmed: dict[str, Table] = {}


_this_thread = _Thread()


def keep(table: "Table") -> None:
    """Cache a table that has been committed. Nothing may change it afterwards."""
    with _lock:
        if table.match.is_playing:
            _tables[table.match.pk] = _in_memory[table.match.pk] = table
        else:
            _tables.pop(table.match.pk, None)
            _in_memory.pop(table.match.pk, None)


def find(match_id: str) -> "Table | None":
    return _this_thread.confirmed.pop(match_id, None) or _confirm([match_id]).get(match_id)


@contextmanager
def confirming(locked_ids: Iterable[str]) -> Iterator[None]:
    """Confirms many tables in one query. That holds for the first `find` of each."""
    _this_thread.confirmed = _confirm(locked_ids)
    try:
        yield
    finally:
        _this_thread.confirmed = {}


def _confirm(match_ids: Iterable[str]) -> dict[str, "Table"]:
    with _lock:
        tables = {each: table for each in match_ids if (table := _in_memory.get(each))}
    if not tables:
        return {}
    stored = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(CONFIRM.format(marks=", ".join(["%s"] * len(tables))), list(tables))
        for row in cursor.fetchall():
            stored[row[0]].append(row[1:])
    return {each: table for each, table in tables.items() if stored[each] == _as_rows(table)}


def _as_rows(table: "Table") -> list[tuple[object, ...]]:
    return [(table.match.version, *_player_columns(seat.player)) for seat in table.people]
