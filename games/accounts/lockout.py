"""What django-axes needs to know about this site."""

import logging
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from games.engine.names import name_key
from games.limits import address

logger = logging.getLogger(__name__)


def tried_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Hashed, because people type passwords into the wrong field."""
    name = (credentials or request.POST).get("username") or ""
    return sha256(name_key(name).encode()).hexdigest()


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
