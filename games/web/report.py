"""Reporting a match to the admins."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.engine.errors import Refused
from games.forms.reports import ReportForm
from games.models import Match
from games.moderation.rulings import file_report
from games.shortcuts import PlayerRequest


@login_required
def page(request: PlayerRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not match.seats.filter(player=request.user).exists():
        raise PermissionDenied
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            file_report(match.pk, request.user, form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, str(refusal.message))
        else:
            messages.success(request, _("Thank you. An admin will look at this match."))
            return redirect(match)
    return render(request, "games/report.html", {"match": match, "form": form})
