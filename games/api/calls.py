"""Helpers that most API routes use: the caller, the query string and paging."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotAuthenticated, ParseError, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from games.api.serializers.matches import MatchSerializer
from games.engine.errors import quoted
from games.engine.reading import Json
from games.models import Match, Player
from games.prepared import the_one
from games.records import matches, visibility
from games.records.scene import scene
from games.shortcuts import Sliceable, origin, page_or_404, viewer

PAGE = OpenApiParameter("page", int)
CURSOR = OpenApiParameter("cursor", str, description="As `next` or `previous` gave it.")


def caller(request: Request) -> Player:
    if player := viewer(request):
        return player
    raise NotAuthenticated


def admin_caller(request: Request, *permissions: str) -> Player:
    """The caller, who must be staff and have at least one of the permissions."""
    player = caller(request)
    if player.is_staff and any(map(player.has_perm, permissions)):
        return player
    raise PermissionDenied


def readable_match(request: Request, match_id: str) -> Match:
    match = the_one(Match, matches.by_id(match_id))
    check_readable(request, match)
    return match


def check_readable(request: Request, match: Match) -> None:
    if not visibility.is_open_to_visitors(match):
        visibility.check_access(caller(request), match)


def show_match(request: Request, match_id: str, status: int = 200) -> Response:
    """Answer with the match as the caller may see it now."""
    return Response(MatchSerializer(scene(match_id, viewer(request))).data, status)


def query(request: Request, form: type[forms.Form], paging: Collection[str] = ("page",)) -> Any:
    """The form, bound to the query string."""
    for key in request.query_params:
        if key not in [*form.base_fields, *paging]:
            known = ", ".join(form.base_fields)
            message = _("There is no filter %(key)s. The known ones are: %(known)s.")
            raise ParseError(message % {"key": quoted(key), "known": known}, "unknown_key")
    return form(request.query_params)


def parameters(form: type[forms.Form]) -> list[OpenApiParameter]:
    """A form's fields, as the query parameters in the schema."""
    described = [PAGE]
    for name, field in form.base_fields.items():
        choices = [str(value) for value, _ in getattr(field, "choices", ()) if value]
        kind = {"format": "date"} if isinstance(field, forms.DateField) else {}
        described.append(OpenApiParameter(name, {"type": "string", **kind}, enum=choices or None))
    return described


def page_address(request: Request, number: int, cursor: str | None = None) -> str:
    address = replace_query_param(origin(request) + request.get_full_path(), "page", number)
    if cursor:
        return replace_query_param(address, "cursor", cursor)
    return remove_query_param(address, "cursor")


def paged(request: Request, rows: Sliceable, shape: Callable[[Sequence[Any]], Any] = list) -> Json:
    page = page_or_404(request, rows)
    later, earlier = (page.number + 1, page.next_cursor), (page.number - 1, page.previous_cursor)
    return {
        "next": page_address(request, *later) if page.has_next else None,
        "previous": page_address(request, *earlier) if page.number > 1 else None,
        "results": shape(page.rows),
    }
