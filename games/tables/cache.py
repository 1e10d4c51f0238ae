"""Tables in play, as this server last saw them committed.

One is used only after the database has confirmed it, so a change elsewhere can't be missed: every
write to a match in play, or to its seats or facts, raises its version. One that has fallen behind
is brought up to date by `catching_up`.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.db import connection, transaction

from games.tables.catching_up import PLAYER_COLUMNS, caught_up, player_columns

if TYPE_CHECKING:
    from games.tables.table import Table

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


def forget_all() -> None:
    with _lock:
        _tables.clear()
        _in_memory.clear()


def find(match_id: str) -> "Table | None":
    return _this_thread.confirmed.pop(match_id, None) or _confirm([match_id]).get(match_id)


def find_changed(match_ids: Iterable[str]) -> dict[str, "Table"]:
    """Like `find` for each. It doesn't first ask whether they have changed, since that is known."""
    return _catch_up(_known(match_ids).values())


@contextmanager
def confirming(locked_ids: Iterable[str]) -> Iterator[None]:
    """Confirms many tables in one query. That holds for the first `find` of each."""
    _this_thread.confirmed = _confirm(locked_ids)
    try:
        yield
    finally:
        _this_thread.confirmed = {}


def _known(match_ids: Iterable[str]) -> dict[str, "Table"]:
    with _lock:
        return {each: table for each in match_ids if (table := _in_memory.get(each))}


def _confirm(match_ids: Iterable[str]) -> dict[str, "Table"]:
    if not (tables := _known(match_ids)):
        return {}
    stored = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(CONFIRM.format(marks=", ".join(["%s"] * len(tables))), list(tables))
        for row in cursor.fetchall():
            stored[row[0]].append(row[1:])
    same = {each: table for each, table in tables.items() if stored[each] == _as_rows(table)}
    return same | _catch_up(table for each, table in tables.items() if each not in same)


def _catch_up(tables: Iterable["Table"]) -> dict[str, "Table"]:
    found = caught_up([table for table in tables if "state" in vars(table)])
    for table in found.values():
        transaction.on_commit(partial(keep, table))  # It may hold this transaction's own changes.
    return found


def _as_rows(table: "Table") -> list[tuple[object, ...]]:
    return [(table.match.version, *player_columns(seat.player)) for seat in table.people]
