"""A members-only site turns visitors away from any view not marked `members_only_exempt`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied

from games.api.authentication import TokenAuthentication
from games.api.errors import error_response
from games.models import SiteSettings
from games.shortcuts import is_by_token, viewer
from games.web.expired import to_login

MEMBERS_ONLY = _("This site is for members only.")


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *args: Any
    ) -> HttpResponse | None:
        if not SiteSettings.current().members_only or hasattr(view, "members_only_exempt"):
            return None
        is_program = request.path_info.startswith("/api/v1/") or is_by_token(request)
        refusal = _refuse_program(request) if is_program else _refuse_browser(request)
        if refusal:
            add_never_cache_headers(refusal)
        return refusal


def _refuse_browser(request: HttpRequest) -> HttpResponse | None:
    return None if SiteSettings.current().lets_in(viewer(request)) else to_login(request)


def _refuse_program(request: HttpRequest) -> HttpResponse | None:
    """A refusal, unless the caller is a member.

    As in the API, a token takes priority over a cookie.
    """
    try:
        found = TokenAuthentication().authenticate(request)
    except AuthenticationFailed as error:
        return error_response(error)
    player = found[0] if found else viewer(request)
    if SiteSettings.current().lets_in(player):
        return None
    kind = PermissionDenied if player else NotAuthenticated
    return error_response(kind(MEMBERS_ONLY, "members_only"))
