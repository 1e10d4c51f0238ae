from typing import Any

from django.utils.translation import gettext as _
from knox import auth
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied

from games.models import Player
from games.second_factor.credentials import TokenCredential


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate(self, request: Any) -> tuple[Player, Any] | None:
        try:
            found: tuple[Player, Any] | None = super().authenticate(request)
        except UnicodeError:
            raise AuthenticationFailed(_("Invalid token.")) from None
        if found:
            found[0].credential = TokenCredential(*found)
        return found

    def _cleanup_token(self, auth_token: Any) -> bool:
        """None of ours expire, so a request needn't read all of its player's tokens."""
        return False


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        """Give a CSRF failure its own error code, because the caller can fix it and try again."""
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            raise PermissionDenied(str(error.detail), "csrf_failed") from None
