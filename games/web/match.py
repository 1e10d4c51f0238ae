"""A match's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.models import Match
from games.records.scene import scene
from games.rendering.drawing import draw_table
from games.shortcuts import origin, readable, viewer
from games.tables.presence import keep_waiting
from games.web.live import live_context

QUIET_FORMS = ("hint", "say", "mute", "remove", "invite", "skip")
"""A live page posts these forms without reloading."""


@readable
def page(request: HttpRequest, match: Match) -> HttpResponse:
    if match.policy.home:
        return redirect(match.policy.home, match.pk)
    keep_waiting(match, viewer(request))
    seen = scene(match.pk, viewer(request))
    context = {
        **live_context(request, seen),
        "address": match.get_absolute_url(),
        "move_address": reverse("move", args=[match.pk]),
        "quiet_forms": {f"to-{name}": reverse(name, args=[match.pk]) for name in QUIET_FORMS},
        "match": seen.match,
        "is_over": seen.match.has_ended,
        "table": draw_table(seen, origin(request)),
    }
    return render(request, "games/table/page.html", context)
