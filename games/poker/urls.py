"""The download of a finished Hold'em match."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header

from games.poker.phh import write_hands
from games.poker.referee import HOLDEM
from games.records.rounds import round_views
from games.tables.scene import Scene
from games.web.match import readable


@readable
def hand_history(request: HttpRequest, seen: Scene) -> HttpResponse:
    match = seen.match
    if not match.is_finished or match.variant != HOLDEM:
        raise Http404
    views = round_views(match, seen.me.position if seen.me else None)
    disposition = content_disposition_header(True, f"cardsite-{match.pk}.phhs")
    return HttpResponse(
        write_hands(views, [chair.name for chair in seen.chairs]),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


match_urls = (path("hands.phhs", hand_history, name="hand-history"),)
