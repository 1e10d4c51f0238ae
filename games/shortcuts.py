"""Small helpers for views: look-ups that raise 404, decorators and paging."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import NON_FIELD_ERRORS
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from games.engine.rules import Variant
from games.models import Match, Player
from games.prepared import prepared
from games.records import landmarks, matches, visibility
from games.records.paging import Cursor, DatedList, cursor_of
from games.registry import GAMES, Game
from games.tables.overload import SiteFull
from games.transactions import snapshot

PAGE_SIZE = 20

Row = TypeVar("Row")
View = TypeVar("View", bound=Callable[..., Any])


class PlayerRequest(HttpRequest):
    """A request that has passed `login_required`."""

    user: Player


def viewer(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. It is None unless the form was posted."""
    return request.POST if request.method == "POST" else None


def game_or_404(key: str) -> Game:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def variant_or_404(game: Game, key: str) -> Variant:
    for variant in game.rules.variants:
        if variant.key == key:
            return variant
    raise Http404


def player_or_404(name: str) -> Player:
    return _one_or_404(_player(Player.objects.key_for(name)))


def match_or_404(match_id: str) -> Match:
    return _one_or_404(matches.by_id(match_id))


def _one_or_404(found: Sequence[Row]) -> Row:
    if not found:
        raise Http404
    return found[0]


@prepared
def _player(name_key: str) -> QuerySet[Player]:
    return Player.objects.filter(name_key=name_key, deleted_at=None)


def origin(request: HttpRequest) -> str:
    return str(settings.CARDSITE_URL or f"{request.scheme}://{request.get_host()}")


def accepts_token(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Marks a download that programs may fetch too. `TokenDownloadMiddleware` does the rest."""
    view.accepts_token = True  # type: ignore[attr-defined]
    return view


def members_only_exempt(view: View) -> View:
    """Marks a view that a visitor can reach even when the site is for members only."""
    view.members_only_exempt = True  # type: ignore[attr-defined]
    return view


def is_by_token(request: HttpRequest) -> bool:
    """Whether a program is fetching a download, and so needs an API error instead of a page."""
    view = request.resolver_match and request.resolver_match.func
    scheme = request.headers.get("Authorization", "").lower().split()[:1]
    return hasattr(view, "accepts_token") and scheme == ["token"]


def readable(view: Callable[[HttpRequest, Match], HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a view of a match. A visitor can read only a public match that has a result."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, match_id: str) -> HttpResponse:
        match = match_or_404(match_id)
        if viewer(request) is None and not visibility.is_open_to_visitors(match):
            return redirect_to_login(request.get_full_path())
        try:
            visibility.check_access(viewer(request), match)
        except visibility.Hidden as refusal:
            if is_by_token(request):
                raise
            return render(request, "games/hidden.html", {"reason": refusal.message}, status=403)
        return view(request, match)

    return guarded


def form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """For a `form` that opens a table. It keeps what was chosen, and says when to try again."""
    response = render(request, template, context)
    if context["form"].has_error(NON_FIELD_ERRORS, SiteFull.code):
        after_refusal(SiteFull(), response)
        # Django saves no session with this status, so someone who has just come in would be lost.
        if not request.session.modified:
            response.status_code = 503
    return response


def after_refusal(refusal: Exception, response: HttpResponse) -> HttpResponse:
    """For a request to open a table. If the site is full, its answer says when to try again."""
    if isinstance(refusal, SiteFull):
        response["Retry-After"] = refusal.seconds
        # Or Django would log every 503 as an error. The log has already said that the site is full.
        log_response("A new table was refused.", response=response, level="info")
    return response


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{content_type}; charset=utf-8", headers=headers)


def number_or_404(request: HttpRequest, name: str, default: int) -> int:
    text = request.GET.get(name) or str(default)
    if not (text.isascii() and text.removeprefix("-").isdigit() and len(text) < 10):
        raise Http404
    return int(text)


class Sliceable(Protocol):
    def __getitem__(self, part: slice, /) -> Any: ...


@dataclass(frozen=True)
class Page:
    """A page of rows. Unlike Django's, it never counts them, which is slow on a large site."""

    number: int
    rows: Sequence[Any]
    has_next: bool
    next_cursor: str | None = None
    previous_cursor: str | None = None
    """In a `DatedList`, these go in the neighbouring pages' addresses, beside their numbers."""


def page_or_404(request: HttpRequest, rows: Sliceable, parameter: str = "page") -> Page:
    cursor = _cursor_or_404(request) if isinstance(rows, DatedList) else None
    number = number_or_404(request, parameter, cursor.page if cursor else 1)
    # Whoever changes only the number in an address gets the page with that number.
    if cursor and cursor.page == number:
        return _page(rows, number, cursor)
    start = (number - 1) * PAGE_SIZE
    if not isinstance(rows, DatedList) or start < landmarks.SPACING:
        return _page(rows, number)
    with snapshot():
        place = landmarks.DeepPlace(_name_of_list(request, parameter), rows, start)
        page = _page(rows, number, place.cursor(number))
        if found := cursor_of(number, page.rows):
            place.remember(found)
    return page


def _page(rows: Sliceable, number: int, cursor: Cursor | None = None) -> Page:
    start = (number - 1) * PAGE_SIZE
    if isinstance(rows, DatedList) and cursor:
        cursor = rows.counting_forward(cursor)
        rows, start = rows.until(cursor.at), cursor.skip
    found = list(rows[start : start + PAGE_SIZE + 1]) if number > 0 else []
    if not found and number != 1:
        raise Http404
    page = Page(number, found[:PAGE_SIZE], has_next=len(found) > PAGE_SIZE)
    if isinstance(rows, DatedList) and (cursor := cursor_of(number, found) or cursor):
        earlier = str(cursor.turned(-1, PAGE_SIZE)) if number > 2 else None
        return replace(page, next_cursor=str(cursor.turned(1, PAGE_SIZE)), previous_cursor=earlier)
    return page


def _name_of_list(request: HttpRequest, parameter: str) -> bytes:
    """A hash, so that a long address takes no more memory than a short one."""
    filters = sorted(each for each in request.GET.lists() if each[0] not in (parameter, "cursor"))
    reader = request.user.pk, request.user.is_staff
    return sha256(repr((reader, request.path, filters)).encode()).digest()


def _cursor_or_404(request: HttpRequest) -> Cursor | None:
    text = request.GET.get("cursor", "")
    if (cursor := Cursor.read(text)) is None and text:
        raise Http404
    return cursor
