"""Reporting a match to the admins."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.forms.reports import ReportForm
from games.models.refusals import refusals_on
from games.moderation.rulings import file_report
from games.shortcuts import PlayerRequest, match_or_404, posted


@login_required
def page(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = match_or_404(match_id)
    if not match.has_player(request.user):
        raise PermissionDenied
    form = ReportForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            file_report(match.pk, request.user, form.cleaned_data["reason"])
            messages.success(request, _("Thank you. An admin will look at this match."))
            return redirect(match)
    return render(request, "games/report.html", {"match": match, "form": form})
