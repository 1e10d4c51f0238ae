"""Tables in play, as this server last saw them committed.

One is used only after the database has confirmed it, so a change elsewhere can't be missed: every
write to a match in play, or to its seats or facts, raises its version.
"""

import threading
from typing import TYPE_CHECKING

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
    SELECT version, {", ".join(PLAYER_COLUMNS)}
    FROM games_match
    JOIN games_seat ON match_id = games_match.id
    JOIN games_player ON player_id = games_player.id
    WHERE games_match.id = %s ORDER BY position
"""

_tables: LRUCache[str, "Table"] = LRUCache(1000)
_lock = threading.Lock()


def keep(table: "Table") -> None:
    """Cache a table that has been committed. Nothing may change it afterwards."""
    with _lock:
        if table.match.is_playing:
            _tables[table.match.pk] = table
        else:
            _tables.pop(table.match.pk, None)


def find(match_id: str) -> "Table | None":
    with _lock:
        table = _tables.get(match_id)
    if table is None:
        return None
    kept = [
        (table.match.version, *(getattr(seat.player, name) for name in PLAYER_COLUMNS))
        for seat in table.people
    ]
    with connection.cursor() as cursor:
        cursor.execute(CONFIRM, [match_id])
        return table if cursor.fetchall() == kept else None
