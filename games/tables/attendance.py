"""Who has which table open at this server.

Sockets and pages note it in memory, which costs a move nothing. Once a second, one thread writes
what has changed to the database, where every server can read it: see `models/attendance.py`.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Attendance, Server
from games.models.attendance import SERVER_LEASE, ServerQuerySet
from games.transactions import writing

VISIT = timedelta(seconds=30)
"""A page without JavaScript has no socket, so it counts as looked at for this long."""
LINGER = timedelta(seconds=4)
"""Someone who looks away still counts for this long, which is enough to reload the page."""
FORGET_SERVER = timedelta(minutes=5)

Place = tuple[str, int]
"""The ids of a match and a player."""


@dataclass(eq=False, slots=True)
class Viewer:
    """One open socket. It counts as looking at the table until its page says otherwise."""

    place: Place
    is_looking: bool = True


class Register:
    def __init__(self) -> None:
        self._server_id = secrets.token_hex(8)
        self._viewers: set[Viewer] = set()
        self._visits: dict[Place, datetime] = {}
        self._last_looked: dict[Place, datetime] = {}
        self._rows: dict[Place, Attendance] = {}
        self._renewed_at: datetime | None = None

    @contextmanager
    def attending(self, match_id: str, player_id: int) -> Iterator[Viewer]:
        viewer = Viewer((match_id, player_id))
        self._visits.pop(viewer.place, None)  # The socket takes over from its page.
        self._viewers.add(viewer)
        try:
            yield viewer
        finally:
            self._viewers.remove(viewer)

    def visit(self, match_id: str, player_id: int) -> None:
        self._visits[match_id, player_id] = timezone.now()

    def is_looking(self, match_id: str, player_id: int) -> bool:
        """Whether the player was looking on this server at the last `save`. It needs no query."""
        return (match_id, player_id) in self._last_looked

    def save(self) -> None:
        """Write what has changed, in one transaction. Only one thread may call it."""
        now = timezone.now()
        wanted = self._is_looking_by_place(now)
        written = {place: row.is_looking for place, row in self._rows.items()}
        # It stays None if the write fails, so that the next call starts afresh.
        renewed_at, self._renewed_at = self._renewed_at, None
        if renewed_at and abs(now - renewed_at) < SERVER_LEASE / 3 and wanted == written:
            self._renewed_at = renewed_at
            return
        with writing():
            is_known = renewed_at and self._server.running().update(seen_at=now)
            if not is_known:
                self._start_afresh(now)
            self._write(wanted)
        self._renewed_at = now

    @property
    def _server(self) -> ServerQuerySet:
        return Server.objects.filter(pk=self._server_id)

    def _is_looking_by_place(self, now: datetime) -> dict[Place, bool]:
        # Other threads change the viewers and visits, so this reads copies.
        viewers = self._viewers.copy()
        for place, at in self._visits.copy().items():
            if now - at < VISIT:
                self._last_looked[place] = now
            else:
                self._visits.pop(place, None)
        self._last_looked |= {each.place: now for each in viewers if each.is_looking}
        since = now - LINGER
        self._last_looked = {place: at for place, at in self._last_looked.items() if at > since}
        return {each.place: False for each in viewers} | dict.fromkeys(self._last_looked, True)

    def _start_afresh(self, now: datetime) -> None:
        self._server.delete()
        Server.objects.filter(seen_at__lt=now - FORGET_SERVER).delete()
        Server.objects.create(pk=self._server_id, up_since=now, seen_at=now)
        self._rows = {}

    def _write(self, wanted: dict[Place, bool]) -> None:
        stale = [place for place, row in self._rows.items() if wanted.get(place) != row.is_looking]
        Attendance.objects.filter(pk__in=[self._rows.pop(place).pk for place in stale]).delete()
        fresh = {
            place: Attendance(
                server_id=self._server_id, match_id=place[0], player_id=place[1], is_looking=looks
            )
            for place, looks in wanted.items()
            if place not in self._rows
        }
        Attendance.objects.bulk_create(fresh.values())
        self._rows |= fresh


register = Register()
