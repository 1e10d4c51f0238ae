from collections.abc import Callable
from typing import Any

from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from games.models import Player
from games.second_factor.credentials import SessionCredential


class SecondFactorMiddleware:
    """Gives `request.user` its credential (see `credentials`), and keeps it lazy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        session = request.session
        request.user = SimpleLazyObject(lambda: _with_credential(get_user(request), session))
        del request.auser  # No view is async, and this would bypass the credential.
        return self.get_response(request)


@receiver(user_logged_in)
def cover_new_login(request: HttpRequest, **kwargs: Any) -> None:
    """Logging in replaces `request.user`, so the new user needs a credential too."""
    if hasattr(request, "user"):
        _with_credential(request.user, request.session)


def _with_credential(user: Any, session: SessionBase) -> Any:
    if isinstance(user, Player):
        user.credential = SessionCredential(user, session)
    return user
