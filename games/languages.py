"""Which language a request gets.

The first of these decides: the choice on the player's account, the choice in the browser's cookie,
and `Accept-Language`. Django knows the last two, and the first is applied here.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from games.models import Player

View = TypeVar("View", bound=Callable[..., Any])


def same_for_every_player(view: View) -> View:
    """Marks a view whose answer a browser may keep. Its caller's account isn't read."""
    view.same_for_every_player = True  # type: ignore[attr-defined]
    return view


class LanguageMiddleware(LocaleMiddleware):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        if not hasattr(view, "same_for_every_player"):
            follow_login(request)


def follow_login(request: HttpRequest) -> None:
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        player = getattr(request, "user", None)
        if isinstance(player, Player):
            follow(request, player)


def follow(request: HttpRequest, player: Player) -> None:
    """For the rest of this request. A socket's has no language, since it shares its thread."""
    if player.chosen_language and hasattr(request, "LANGUAGE_CODE"):
        translation.activate(player.chosen_language)


def remember(response: HttpResponse, language: str) -> None:
    """In the browser, so that the choice outlasts a login. An empty one clears it."""
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
