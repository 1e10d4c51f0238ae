from collections.abc import Callable
from datetime import date
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.daily import days, services
from games.daily.archive import entries
from games.daily.forms import AccountsForm
from games.daily.models import Day
from games.daily.summary import Summary
from games.engine.errors import Refused
from games.limits import NEW_TABLE
from games.models import Match
from games.shortcuts import PlayerRequest, origin, page_or_404, viewer
from games.web.guests import admits_guests


@never_cache
@require_safe
def day_page(request: HttpRequest, date: date | None = None) -> HttpResponse:
    day, player, form = days.day_or_404(date), viewer(request), AccountsForm(request.GET)
    if not form.is_valid():
        raise Http404
    summary = Summary(day, player, form.wants_bots(player), origin(request))
    if "HX-Request" in request.headers and summary.expert_points is None:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # The page is waiting for the expert.
    page = page_or_404(request, summary.board)
    rows = summary.rows(page.rows)
    practice = player and day.is_closed and services.practice_in_play(player, day)
    is_started = summary.attempt or summary.player_count or practice
    context = {
        "day": day,
        "summary": summary,
        "page": page,
        "rows": rows,
        "own_row_apart": None if summary.own_row in rows else summary.own_row,
        "practice": practice,
        "awaits_expert": is_started and summary.is_revealed and summary.expert_points is None,
        "earlier": Day.objects.filter(date__lt=day.date).first(),
        "later": Day.objects.filter(date__gt=day.date).last(),
        "next": request.path,
    }
    return render(request, "daily/day.html", context)


@never_cache
@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    today = days.today()
    page = page_or_404(request, Day.objects.all())
    context = {"today": today, "page": page, "entries": entries(viewer(request), page.rows)}
    return render(request, "daily/archive.html", context)


@admits_guests
def play(request: PlayerRequest) -> HttpResponse:
    return _sit_down(request, days.today(), lambda: services.start(request.user))


@admits_guests
def practise(request: PlayerRequest, date: date) -> HttpResponse:
    day = days.day_or_404(date)
    return _sit_down(request, day, lambda: services.practise(request.user, day))


def _sit_down(request: PlayerRequest, day: Day, find_match: Callable[[], Match]) -> HttpResponse:
    """Start or resume a match on POST.

    A try that is over leads to the day's page, with its result.
    """
    if request.method == "POST":
        NEW_TABLE.hit(request.user)
        try:
            if (match := find_match()).is_playing:
                return redirect(match)
        except Refused as refusal:
            messages.error(request, str(refusal.message))
    return redirect(day)
