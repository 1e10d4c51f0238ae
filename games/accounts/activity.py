"""Records when each player was last seen, which shows who is online and which guests are idle."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.models import Player
from games.transactions import writing

NOTED_EVERY = timedelta(minutes=1)
"""The time is saved at most this often, so that most requests write nothing."""
ONLINE_FOR = timedelta(minutes=3)


def is_online(player: Player) -> bool:
    return _since_seen(player) < ONLINE_FOR


class ActivityMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Do nothing unless the view has already identified the caller, either through the session
        # or through a token, which sets `user`.
        is_known = request.session.accessed or type(request.user) is Player
        player = request.user if is_known else None
        if isinstance(player, Player) and _since_seen(player) >= NOTED_EVERY:
            with suppress(DatabaseError):  # The response is ready, and must not fail over this.
                _note(player, timezone.now())
                if player.is_guest and request.session.session_key:
                    # Renew the session, which is a guest's only way in.
                    request.session.modified = True
        return response


@receiver(user_logged_in)
def note_login(user: Player, **kwargs: Any) -> None:
    _note(user, timezone.now())


@receiver(user_logged_out)
def note_logout(user: Player | None, **kwargs: Any) -> None:
    if user:
        _note(user, timezone.now() - ONLINE_FOR)


def _since_seen(player: Player) -> timedelta:
    return timezone.now() - player.last_seen_at if player.last_seen_at else timedelta.max


def _note(player: Player, at: datetime) -> None:
    player.last_seen_at = at
    with writing():
        Player.objects.filter(pk=player.pk, deleted_at=None).update(last_seen_at=at)
