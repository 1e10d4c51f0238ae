"""What django-axes needs to know about this site."""

import logging
from hashlib import sha256
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.utils import reset
from django.conf import settings
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from games.limits import address
from games.models import Player

logger = logging.getLogger(__name__)


def tried_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _hashed((credentials or request.POST).get("username") or "")


def _hashed(name: str) -> str:
    """Failed logins are stored under a hash, because people type passwords into the name field."""
    return sha256(Player.objects.key_for(name).encode()).hexdigest()


class LockoutHandler(AxesDatabaseHandler):
    def reset_attempts(self, *, username: str | None = None, **filters: Any) -> int:
        """Takes the player's name, as `axes_reset_username` and the like pass it."""
        return int(super().reset_attempts(username=username and _hashed(username), **filters))


@receiver(post_save, sender=Player)
def end_lockout(instance: Any, **kwargs: Any) -> None:
    """End the account's lock-outs at every address when its password changes.

    Django keeps the new password in `_password` until the save is complete.
    """
    if instance._password is not None:
        reset(username=instance.name)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    logger.warning("A login from %s is locked out.", address(request))
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    reason = ngettext(
        "Too many wrong passwords for this name. Try again in %(minutes)s minute.",
        "Too many wrong passwords for this name. Try again in %(minutes)s minutes.",
        seconds // 60,
    ) % {"minutes": seconds // 60}
    if request.path.startswith("/api/"):
        response: HttpResponse = JsonResponse({"detail": reason, "code": "locked_out"}, status=429)
    else:
        response = render(request, "429.html", {"reason": reason}, status=429)
    response["Retry-After"] = seconds
    return response
