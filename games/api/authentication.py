from typing import Any

from django.utils.translation import gettext as _
from knox import auth
from knox.models import AuthToken
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied

from games import languages
from games.accounts.tokens import find_token
from games.models import Player
from games.second_factor.credentials import TokenCredential


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate(self, request: Any) -> tuple[Player, Any] | None:
        """Middleware may ask before the view does, but a request's token is looked up only once."""
        known = vars(getattr(request, "_request", request))
        if "token_holder" not in known:
            known["token_holder"] = self._look_up(request)
        found: tuple[Player, Any] | None = known["token_holder"]
        return found

    def _look_up(self, request: Any) -> tuple[Player, Any] | None:
        try:
            found: tuple[Player, Any] | None = super().authenticate(request)
        except UnicodeError:
            raise AuthenticationFailed(_("Invalid token.")) from None
        if found:
            found[0].credential = TokenCredential(*found)
            languages.follow(request, found[0])
        return found

    def authenticate_credentials(self, token: bytes) -> tuple[Player, AuthToken]:
        """None of our tokens expires, so there are no old ones to clear away."""
        if (row := find_token(token.decode())) is None:
            raise AuthenticationFailed(_("Invalid token."))
        return self.validate_user(row)  # type: ignore[no-any-return]


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        """Give a CSRF failure its own error code, because the caller can fix it and try again."""
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            raise PermissionDenied(str(error.detail), "csrf_failed") from None
