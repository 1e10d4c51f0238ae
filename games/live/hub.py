"""Wakes the sockets that watch a match when it changes, and a player's when their login ends.

A wake-up carries nothing. The watcher reads the table again, so several changes cost it one read,
and a missed wake-up is healed by the next.
"""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.dispatch import receiver

from games.tables.accounts import shut_out
from games.tables.changes import changed

_watchers: defaultdict[str | int, set[Callable[[], object]]] = defaultdict(set)
"""By the id of a match, and by that of a player."""
_lock = threading.Lock()


@contextmanager
def watching(match_id: str, player_id: int) -> Iterator[asyncio.Event]:
    event = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, event.set)
    keys = (match_id, player_id)
    with _lock:
        for key in keys:
            _watchers[key].add(wake)
    try:
        yield event
    finally:
        with _lock:
            for key in keys:
                _watchers[key].remove(wake)
                if not _watchers[key]:
                    del _watchers[key]


@receiver([changed, shut_out])
def wake_watchers(match_id: str = "", player_id: int = 0, **kwargs: Any) -> None:
    with _lock:
        for wake in _watchers.get(match_id or player_id, ()):
            wake()
