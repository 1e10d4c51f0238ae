"""The pages on which a tournament is set up, and on which its organiser runs it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.engine.errors import Refused
from games.limits import NEW_TABLE
from games.models.refusals import refusals_on
from games.registry import GAMES
from games.shortcuts import PlayerRequest, game_or_404, posted, variant_or_404
from games.tournaments import organising
from games.tournaments.web.forms import StartForm, TournamentForm
from games.tournaments.web.views import overview_or_404


def choose_game(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/choose.html", {"games": GAMES.values()})


@login_required
def new(request: PlayerRequest, game_key: str, variant_key: str) -> HttpResponse:
    game = game_or_404(game_key)
    variant = variant_or_404(game, variant_key)
    if request.user.is_guest:
        messages.info(request, _("To organise a tournament, you need a full account."))
        return redirect(f"{reverse('claim')}?{urlencode({'next': request.path})}")
    if "HX-Request" in request.headers:
        return HttpResponse(escape(TournamentForm(game, variant, request.GET).round_length))
    form = TournamentForm(game, variant, posted(request))
    if form.is_valid():
        NEW_TABLE.hit(request.user)
        with refusals_on(form):
            return redirect(organising.create(request.user, form.terms))
    return render(request, "tournaments/new.html", {"form": form, "game": game, "variant": variant})


@never_cache
@login_required
def manage(request: PlayerRequest, tournament_id: str) -> HttpResponse:
    """The organiser's page. It isn't live, so that no button moves under their finger."""
    overview = overview_or_404(tournament_id)
    tournament = overview.tournament
    if tournament.has_ended:
        return redirect(tournament)
    try:
        organising.check_organiser(tournament, request.user)
    except Refused as refusal:
        messages.info(request, str(refusal.message))
        return redirect(tournament)
    form = StartForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "starts_at"):
            organising.reschedule(tournament_id, request.user, form.start)
            return redirect(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "in_play": overview.latest.in_play if overview.latest else [],
        "entrants": sorted(overview.entrants.values(), key=lambda each: each.player.name_key or ""),
    }
    return render(request, "tournaments/manage.html", context)
