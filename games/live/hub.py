"""Passes the news on to the sockets that it concerns."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.dispatch import receiver

from games.tables.signals import login_topic, news
from games.tables.table import Table

MOST_SOCKETS = 60
"""Of one account, at one server."""


class TooManySockets(Exception):
    pass


class Watcher:
    """What one socket has yet to catch up with. However many changes pile up, that is one table."""

    def __init__(self, woken: asyncio.Event | None = None) -> None:
        """A socket that follows two things apart has two watchers, which share their `woken`."""
        self.woken = woken or asyncio.Event()
        self._latest: Table | None = None
        self._is_unsure = self.doubts_login = True

    @property
    def has_news(self) -> bool:
        return self._is_unsure or self._latest is not None

    def tell(self, table: Table | None, may_end_login: bool = True) -> None:
        if table is None:
            self._is_unsure = True
            self.doubts_login |= may_end_login
        elif self._latest is None or table.match.version > self._latest.match.version:
            self._latest = table
        self.woken.set()

    def take(self) -> Table | None:
        """The newest table that was announced, or None if it must be read."""
        table = None if self._is_unsure else self._latest
        self._latest, self._is_unsure, self.doubts_login = None, False, False
        self.woken.clear()
        return table


_watchers: dict[str, set[Watcher]] = {}
"""By topic. Only the event loop changes it."""
_loop: asyncio.AbstractEventLoop


@contextmanager
def watching(match_id: str, player_id: int) -> Iterator[Watcher]:
    """A socket's login, and its match or any other topic."""
    if len(_watchers.get(login_topic(player_id), ())) >= MOST_SOCKETS:
        raise TooManySockets
    with listening(Watcher(), match_id, login_topic(player_id)) as watcher:
        yield watcher


@contextmanager
def listening(watcher: Watcher, *topics: str) -> Iterator[Watcher]:
    global _loop
    _loop = asyncio.get_running_loop()
    for topic in topics:
        _watchers.setdefault(topic, set()).add(watcher)
    try:
        yield watcher
    finally:
        for topic in topics:
            _watchers[topic].remove(watcher)
            if not _watchers[topic]:
                del _watchers[topic]


@receiver(news)
def tell_watchers(topic: str, table: Table | None = None, **kwargs: Any) -> None:
    """From any thread. Whoever starts to watch later reads the table for themselves."""
    if topic in _watchers:
        _loop.call_soon_threadsafe(_tell, topic, table)


def tell_everyone() -> None:
    """After a time in which news may have been missed."""
    for topic in list(_watchers):
        tell_watchers(topic)


def _tell(topic: str, table: Table | None) -> None:
    is_of_login = topic.startswith(login_topic(""))
    for watcher in _watchers.get(topic, ()):
        watcher.tell(table, is_of_login)
