"""What most views start with."""

from typing import Any

from django.core.paginator import InvalidPage, Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from games.models import Player
from games.registry import GAMES, Game

PAGE_SIZE = 25


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


def viewer(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def game_or_404(key: str) -> Game:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def page_or_404(request: HttpRequest, rows: QuerySet[Any, Any]) -> Page[Any]:
    try:
        return Paginator(rows, PAGE_SIZE).page(request.GET.get("page") or 1)
    except InvalidPage:
        raise Http404 from None
