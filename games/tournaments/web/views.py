"""The list of tournaments, a tournament's live page, its rounds and its files."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.engine.errors import Refused
from games.forms.guests import GuestForm
from games.models import SiteSettings
from games.records.visibility import Hidden
from games.shortcuts import origin, page_or_404, viewer
from games.tournaments import files, reading, services
from games.tournaments.duration import describe_round
from games.tournaments.models import Tournament
from games.tournaments.overview import Overview
from games.tournaments.sheets import sheets
from games.tournaments.web.board import read_board
from games.tournaments.web.scene import TournamentScene, draw, draw_tournament
from games.web.guests import become_guest
from games.web.live import is_reading

MOST_UPCOMING = 50


def overview_or_404(tournament_id: str) -> Overview:
    try:
        return reading.read_tournament(tournament_id)
    except Tournament.DoesNotExist:
        raise Http404 from None


def readable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A visitor can read a public tournament, but must log in for a private one."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **kwargs: object) -> HttpResponse:
        overview = overview_or_404(tournament_id)
        if overview.tournament.private and viewer(request) is None:
            return redirect_to_login(request.get_full_path())
        return view(request, overview, **kwargs)

    return guarded


def index(request: HttpRequest) -> HttpResponse:
    page = page_or_404(request, reading.ended(viewer(request)))
    upcoming = reading.upcoming(viewer(request))[:MOST_UPCOMING] if page.number == 1 else None
    context = {"upcoming": upcoming, "page": page, "ended": reading.with_winners(page.rows)}
    return render(request, "tournaments/index.html", context)


@never_cache
def page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _page(request, overview_or_404(tournament_id).tournament, GuestForm())


@never_cache
def enter(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Enter a tournament. A visitor becomes a guest first."""
    tournament, player = overview_or_404(tournament_id).tournament, viewer(request)
    if request.method != "POST" or not (player or _admits_guests(tournament)):
        return redirect(tournament)
    form = GuestForm(request.POST)
    if not (player := player or become_guest(request, form)):
        return _page(request, tournament, form)
    try:
        services.join(tournament_id, player)
    except Refused as refusal:
        messages.info(request, str(refusal.message))
    return redirect(tournament)


@readable
def own_table(request: HttpRequest, overview: Overview) -> HttpResponse:
    """Redirect to the player's current table. A page without JavaScript polls this address."""
    match_id = overview.match_of(viewer(request))
    return redirect("match", match_id) if match_id else redirect(overview.tournament)


@readable
def round_page(request: HttpRequest, overview: Overview, number: int) -> HttpResponse:
    tournament = overview.tournament
    if not 1 <= number <= len(overview.rounds):
        raise Http404
    round_ = overview.rounds[number - 1]
    scene = TournamentScene(read_board(tournament.pk), viewer(request))
    context = {
        "tournament": tournament,
        "round": round_,
        "rounds": overview.rounds,
        "tables": draw("tournaments/round.jinja", scene, round=round_),
    }
    if tournament.duplicate:
        try:
            context["sheets"] = sheets(round_)
        except Hidden as refusal:
            context["embargo"] = refusal.message
    return render(request, "tournaments/round.html", context)


@readable
def standings_file(request: HttpRequest, overview: Overview) -> HttpResponse:
    return files.download_standings(overview)


@readable
def calendar_file(request: HttpRequest, overview: Overview) -> HttpResponse:
    return files.download_calendar(overview.tournament, origin(request))


def _admits_guests(tournament: Tournament) -> bool:
    return SiteSettings.current().admits_guests and tournament.takes_entries


def _page(request: HttpRequest, tournament: Tournament, guest_form: GuestForm) -> HttpResponse:
    player, address = viewer(request), tournament.get_absolute_url()
    context: dict[str, object] = {
        "tournament": tournament,
        "link": origin(request) + address,
        "next": address,
        "guest_form": guest_form if player is None and _admits_guests(tournament) else None,
    }
    if player is None and tournament.private:
        if not _admits_guests(tournament):
            return redirect_to_login(address)
        # A chat app's preview fetches this too, so it names nobody but the organiser.
        return render(request, "tournaments/invitation.html", context)
    scene = TournamentScene(read_board(tournament.pk), player)
    context |= {
        "scene": scene,
        "round_length": describe_round(
            tournament.game, tournament.options, tournament.seat_count, tournament.clock
        ),
        "live": draw_tournament(scene),
        "is_projected": "projector" in request.GET,
        "may_refresh": not (is_reading(request) or scene.board.is_final or context["guest_form"]),
    }
    return render(request, "tournaments/page.html", context)
