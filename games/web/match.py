"""A match's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.models import Match
from games.records.scene import scene
from games.rendering.drawing import draw_table
from games.shortcuts import origin, readable, viewer
from games.tables import attendance
from games.tables.presence import keep_waiting

QUIET_FORMS = ("hint", "say", "mute", "remove", "invite")
"""A live page posts these without reloading."""


@readable
def page(request: HttpRequest, match: Match) -> HttpResponse:
    keep_waiting(match, viewer(request))
    seen = scene(match.pk, viewer(request))
    if request.user.is_authenticated:
        attendance.register.visit(match.pk, request.user.pk)
    # Without JavaScript the page reloads itself, unless there is something to do or to read.
    is_busy = seen.my_turn or "still" in request.GET or len(messages.get_messages(request))
    refreshes = not seen.match.has_ended and not is_busy
    context = {
        "scene": seen,
        "match": seen.match,
        "table": draw_table(seen, origin(request)),
        "refreshes": refreshes,
        "quiet_forms": {f"to-{name}": reverse(name, args=[match.pk]) for name in QUIET_FORMS},
    }
    return render(request, "games/table/page.html", context)
