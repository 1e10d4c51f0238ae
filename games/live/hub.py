"""Passes the news on to the sockets that it concerns."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.dispatch import receiver

from games.tables.news import login_topic, news
from games.tables.table import Table

MOST_SOCKETS = 60
"""Of one account, at one server."""


class TooManySockets(Exception):
    pass


class Watcher:
    """What one socket has yet to catch up with. However many changes pile up, that is one table."""

    def __init__(self) -> None:
        self.woken = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._latest: Table | None = None
        self._is_unsure = True

    def tell(self, table: Table | None) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._hear, table)

    def take(self) -> Table | None:
        """The newest table that was announced, or None if the login and table must be read."""
        table = None if self._is_unsure else self._latest
        self._latest, self._is_unsure = None, False
        self.woken.clear()
        return table

    def _hear(self, table: Table | None) -> None:
        if table is None:
            self._is_unsure = True
        elif self._latest is None or table.match.version > self._latest.match.version:
            self._latest = table
        self.woken.set()


_watchers: defaultdict[str, set[Watcher]] = defaultdict(set)
_lock = threading.Lock()


@contextmanager
def watching(match_id: str, player_id: int) -> Iterator[Watcher]:
    watcher, topics = Watcher(), (match_id, login_topic(player_id))
    with _lock:
        if len(_watchers.get(login_topic(player_id), ())) >= MOST_SOCKETS:
            raise TooManySockets
        for topic in topics:
            _watchers[topic].add(watcher)
    try:
        yield watcher
    finally:
        with _lock:
            for topic in topics:
                _watchers[topic].remove(watcher)
                if not _watchers[topic]:
                    del _watchers[topic]


@receiver(news)
def tell_watchers(topic: str, table: Table | None = None, **kwargs: Any) -> None:
    with _lock:
        for watcher in _watchers.get(topic, ()):
            watcher.tell(table)


def tell_everyone() -> None:
    """After a time in which news may have been missed."""
    with _lock:
        for watcher in set().union(*_watchers.values()):
            watcher.tell(None)
