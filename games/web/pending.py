"""Keeps a form that a visitor sent while logged out, and carries it out when they log in.

The form has passed the CSRF check, and waits in a signed cookie. It is carried out by the POST that
logs in, so no link can make anyone take a seat.
"""

from collections.abc import Callable
from copy import copy
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import resolve

COOKIE = "pending_form"
PENDING_FOR = timedelta(minutes=30)


def resumed_after_login(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, for a form whose sender shouldn't have to send it twice."""
    guarded = login_required(view)

    @wraps(view)
    def keep(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = guarded(request, **kwargs)
        if request.method == "POST" and not request.user.is_authenticated:
            fields = request.POST.copy()
            fields.pop("csrfmiddlewaretoken", None)
            response.set_cookie(
                COOKIE,
                signing.dumps([request.path, fields.urlencode()], salt=__name__, compress=True),
                max_age=PENDING_FOR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return keep


def resume(request: HttpRequest, onward: HttpResponse) -> HttpResponse:
    """Carry out the pending form after a login, if the redirect `onward` leads to its address."""
    try:
        path, fields = signing.loads(request.COOKIES[COOKIE], salt=__name__, max_age=PENDING_FOR)
    except (KeyError, signing.BadSignature):
        return onward
    if path == onward["Location"]:
        resent: Any = copy(request)
        resent.POST, found = QueryDict(fields), resolve(path)
        onward = found.func(resent, **found.kwargs)
    onward.delete_cookie(COOKIE, samesite="Lax")
    return onward
