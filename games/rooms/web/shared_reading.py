"""One reading of a room for all of a server's sockets that heard the same news."""

import threading
from copy import copy
from itertools import count

from cachetools import TTLCache

from games.rooms.evening import Evening
from games.rooms.reading import read_room

KEPT_SECONDS = 5

_moments = count()
_latest: TTLCache[str, tuple[int, Evening]] = TTLCache(maxsize=100, ttl=KEPT_SECONDS)
_lock = threading.Lock()


def moment() -> int:
    """A number that is larger than any given before."""
    return next(_moments)


def read_room_since(room_id: str, heard_at: int) -> Evening:
    """A reading that began after that `moment`, and so has all the news that had come by then."""
    with _lock:
        found = _latest.get(room_id)
    if found is None or found[0] < heard_at:
        found = moment(), read_room(room_id)
        with _lock:
            _latest[room_id] = found
    return copy(found[1])  # Each socket sets its own `table`.
