from typing import Any

from knox import auth
from rest_framework.exceptions import AuthenticationFailed

from games.models import Player


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate(self, request: Any) -> tuple[Player, Any] | None:
        try:
            found: tuple[Player, Any] | None = super().authenticate(request)
        except UnicodeError:
            raise AuthenticationFailed("Invalid token.") from None
        return found

    def _cleanup_token(self, auth_token: Any) -> bool:
        """None of ours expire, so a request needn't read all of its player's tokens."""
        return False
