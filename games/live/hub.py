"""Wakes the sockets that watch a match when it changes.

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

from games.tables.changes import changed

_watchers: defaultdict[str, set[Callable[[], object]]] = defaultdict(set)
_lock = threading.Lock()


@contextmanager
def watching(match_id: str) -> Iterator[asyncio.Event]:
    event = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, event.set)
    with _lock:
        _watchers[match_id].add(wake)
    try:
        yield event
    finally:
        with _lock:
            _watchers[match_id].remove(wake)
            if not _watchers[match_id]:
                del _watchers[match_id]


@receiver(changed)
def wake_watchers(match_id: str, **kwargs: Any) -> None:
    with _lock:
        for wake in _watchers.get(match_id, ()):
            wake()
