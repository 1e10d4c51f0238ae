from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.prepared import prepared


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if found := _session(self.session_key or "", timezone.now()):
            return found[0]
        self._session_key = None  # As in Django's, a key that the client made up is never adopted.
        return None

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can contain a NUL character, on which PostgreSQL would fail."""
        return key is not None and len(key) >= 8 and key.isalnum()


@prepared
def _session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
