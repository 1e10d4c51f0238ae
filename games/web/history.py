"""The history page, and its download."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.forms.history import HistoryForm
from games.records.spreadsheet import write_history
from games.records.timeline import Timeline
from games.shortcuts import accepts_token, download, is_by_token, origin, page_or_404, viewer

MOST_ROWS_DOWNLOADED = 10_000


def page(request: HttpRequest) -> HttpResponse:
    return _show(request, _form(request))


@accepts_token
def spreadsheet(request: HttpRequest) -> HttpResponse:
    form = _form(request)
    if form.is_valid():
        rows = Timeline(viewer(request), form.criteria, only_ended=True)
        if not rows[MOST_ROWS_DOWNLOADED : MOST_ROWS_DOWNLOADED + 1]:
            content = write_history(rows, origin(request))
            return download(content, "cardsite-history.csv", "text/csv")
        message = _("A download holds up to %(most)s matches. Narrow the dates.")
        too_many = message % {"most": intcomma(MOST_ROWS_DOWNLOADED)}
        form.add_error(None, ValidationError(too_many, "too_many_matches"))
    if is_by_token(request):
        raise ValidationError(form.errors.as_data())
    return _show(request, form)


def _form(request: HttpRequest) -> HistoryForm:
    """Without a `player` parameter, it shows the viewer's history.

    An empty one means everyone's.
    """
    me = viewer(request)
    return HistoryForm({"player": me.name if me else "", **request.GET.dict()})


def _unfiltered(request: HttpRequest, form: HistoryForm) -> str:
    """The address of the same player's whole history, or of everyone's."""
    if "player" not in request.GET or "player" in form.errors:
        return reverse("history")
    return reverse("history", query={"player": request.GET["player"]})


def _show(request: HttpRequest, form: HistoryForm) -> HttpResponse:
    context: dict[str, Any] = {"form": form, "unfiltered": _unfiltered(request, form)}
    if form.is_valid():
        context["player"] = form.criteria.player
        context["page"] = page_or_404(request, Timeline(viewer(request), form.criteria))
    return render(request, "games/history.html", context, status=400 if form.errors else 200)
