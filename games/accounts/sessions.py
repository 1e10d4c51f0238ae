"""Reading a login's session and its player, which every request from a browser does."""

from datetime import datetime
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY, backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Player
from games.prepared import prepared

BACKEND = f"{__name__}.PlayerBackend"
"""Stored sessions name this path, so it must not change."""
_EARLIER_BACKEND = "django.contrib.auth.backends.ModelBackend"
"""What the sessions of releases up to 0.2.0 name."""


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        data = super().load()
        if data.get(BACKEND_SESSION_KEY) == _EARLIER_BACKEND:
            data[BACKEND_SESSION_KEY] = BACKEND
        return data

    def _get_session_from_db(self) -> Session | None:
        if found := _session(self.session_key or "", timezone.now()):
            return found[0]
        self._session_key = None  # As in Django's, a key that the client made up is never adopted.
        return None

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can contain a NUL character, on which PostgreSQL would fail."""
        return key is not None and len(key) >= 8 and key.isalnum()


class PlayerBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        return next(filter(self.user_can_authenticate, _player(user_id)), None)


@prepared
def _session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@prepared
def _player(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)
