"""Gives each site its own session and CSRF cookies.

A browser shares cookies among all the ports of a host, so two sites on one machine would overwrite
each other's. Each cookie is therefore set twice: under a name of this site's own, such as
`sessionid_3fa2c81b`, and under Django's usual name, which programs read. The rest of the site
sees only the usual names.
"""

from collections.abc import Callable, Mapping
from copy import copy
from importlib import import_module

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac


def own_name(name: str) -> str:
    """This site's own name for a cookie. It is the same on every server of the site."""
    site = salted_hmac(__name__, str(settings.DATABASES["default"]["NAME"]), algorithm="sha256")
    return f"{name}_{site.hexdigest()[:8]}"


def site_cookies(sent: Mapping[str, str]) -> dict[str, str]:
    """The cookies that a client sent, with this site's values under the usual names."""
    cookies = dict(sent)
    session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    if token := sent.get(own_name(csrf)):
        cookies[csrf] = token
    # A program may choose among several logins by setting the usual cookie alone.
    key = sent.get(own_name(session))
    if key and key != sent.get(session) and not _is_login(sent.get(session)):
        cookies[session] = key
    return cookies


class SiteCookiesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name, sent = settings.SESSION_COOKIE_NAME, request.COOKIES
        usual, own = sent.get(name), sent.get(own_name(name))
        may_be_foreign = usual not in (None, own)
        # A browser, which sends an Origin with a form, may be logged in to another site as well.
        is_foreign = may_be_foreign and "Origin" in request.headers and not _is_login(usual)
        request.COOKIES = site_cookies(sent)

        response = self.get_response(request)

        if may_be_foreign and name not in response.cookies:
            _keep_login(request, response)
        for each in {name, settings.CSRF_COOKIE_NAME} & response.cookies.keys():
            twin = response.cookies[own_name(each)] = copy(response.cookies[each])
            twin.set(own_name(each), twin.value, twin.coded_value)
        is_deleted = name in response.cookies and not response.cookies[name].value
        if is_deleted and own is None:
            del response.cookies[own_name(name)]
        if name in response.cookies and (is_foreign or (is_deleted and may_be_foreign)):
            del response.cookies[name]
        return response


def _is_login(key: str | None) -> bool:
    return SESSION_KEY in import_module(settings.SESSION_ENGINE).SessionStore(key)


def _keep_login(request: HttpRequest, response: HttpResponse) -> None:
    """Copy a login that came only under the usual name, before another site overwrites it."""
    name, session = settings.SESSION_COOKIE_NAME, request.session
    if not session.accessed or not session.session_key:
        return
    if session.session_key != request.COOKIES.get(own_name(name)):
        response.set_cookie(
            own_name(name),
            session.session_key,
            max_age=session.get_expiry_age(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
