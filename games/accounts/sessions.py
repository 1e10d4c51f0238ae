from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can contain a NUL character, on which PostgreSQL would fail."""
        return key is not None and len(key) >= 8 and key.isalnum()
