"""The coach's page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.coaching import reviews
from games.engine.errors import Refused
from games.limits import COACH
from games.models import Coaching
from games.records.containers import rounds_before
from games.shortcuts import PlayerRequest, match_or_404
from games.tables.errors import NotSeated


@never_cache
@login_required
def page(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)
    try:
        seat = reviews.coached_seat(match_id, request.user)
    except NotSeated:
        raise PermissionDenied from None
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return redirect(match)
    if request.method == "POST":
        COACH.hit(request.user)
        reviews.ask(seat)
        return redirect("coach", match_id)
    coaching = Coaching.objects.filter(seat=seat).first()
    context: dict[str, Any] = {
        "match": match,
        "seat": seat,
        "coaching": coaching,
        "rounds_before": rounds_before(match),
        "is_working": coaching and not coaching.is_done and not coaching.has_failed,
        "replay_url": f"{reverse('replay', args=[match_id])}?seat={seat.position}",
    }
    if coaching and coaching.is_done and match.game.coach:
        context["lesson"] = match.game.coach.sum_up(reviews.notes(coaching))
    return render(request, "games/coach.html", context)
