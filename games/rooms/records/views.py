"""The pages of a room's ledger, its list of hands, and its report form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.forms.reports import ReportForm
from games.models.refusals import refusals_on
from games.rendering.jinja import active_environment
from games.rooms import rulings
from games.rooms.evening import Evening
from games.rooms.models import Room
from games.rooms.reading import is_open_to_visitors, read_room
from games.rooms.records.chart import Chart
from games.rooms.records.spreadsheet import download_ledger
from games.rooms.records.summary import Summary, played_hands
from games.shortcuts import accepts_token, page_or_404, posted, viewer


def readable(view: Callable[[HttpRequest, Evening], HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view of a room.

    Only a public room that has closed can be read without logging in.
    """

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, room_id: str) -> HttpResponse:
        try:
            evening = read_room(room_id)
        except Room.DoesNotExist:
            raise Http404 from None
        if viewer(request) is None and not is_open_to_visitors(evening.room):
            return redirect_to_login(request.get_full_path())
        return view(request, evening)

    return guarded


@readable
def ledger(request: HttpRequest, evening: Evening) -> HttpResponse:
    room, summary = evening.room, Summary(evening)
    macros: Any = active_environment().get_template("rooms/ledger_table.jinja").module
    context = {
        "room": room,
        "summary": summary,
        "ledger_table": SafeString(macros.ledger_table(summary.ledger, viewer(request))),
        "chart": Chart(summary.stacks) if room.hands_played else None,
        "own": evening.find_member(viewer(request)),
        "ruling": rulings.closing_ruling(room),
    }
    return render(request, "rooms/ledger.html", context)


@readable
def hands(request: HttpRequest, evening: Evening) -> HttpResponse:
    context = {
        "room": evening.room,
        "page": page_or_404(request, played_hands(evening.room)),
        "own": evening.find_member(viewer(request)),
    }
    return render(request, "rooms/records/hands.html", context)


@accepts_token
@readable
def spreadsheet(request: HttpRequest, evening: Evening) -> HttpResponse:
    return download_ledger(Summary(evening))


@login_required
@readable
def report(request: HttpRequest, evening: Evening) -> HttpResponse:
    room, reporter = evening.room, viewer(request)
    if reporter is None or evening.find_member(reporter) is None:
        raise PermissionDenied
    form = ReportForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            rulings.file_report(room.pk, reporter, form.cleaned_data["reason"])
            messages.success(request, _("Thank you. An admin will look at this room."))
            return redirect("room-ledger" if room.is_closed else "room", room.pk)
    return render(request, "rooms/records/report.html", {"room": room, "form": form})
