"""The practice page, the lessons' pages, and the forms that post from a table or a replay."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.engine.errors import Refused
from games.limits import MOVE, NEW_TABLE
from games.models import Match
from games.practice import card_list, forks, history, learning
from games.practice.forms import MomentForm, RoundForm, SkipForm
from games.practice.lessons import LESSONS
from games.records.replay import Moment
from games.records.scene import scene
from games.shortcuts import PlayerRequest, after_refusal, page_or_404, viewer
from games.tables.errors import StaleTurn
from games.tables.pauses import skip_pause
from games.web.actions import action
from games.web.guests import admits_guests


@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    page = page_or_404(request, history.own_seats(player) if player else [])
    context = {"page": page, "entries": history.entries(page.rows)}
    return render(request, "practice/overview.html", context)


@never_cache
def lesson_page(request: HttpRequest, key: str) -> HttpResponse:
    """Anyone can read it. Only its button needs an account, or makes a guest."""
    if key not in LESSONS:
        raise Http404
    if request.method == "POST":
        return _begin(request, key=key)
    player, lesson = viewer(request), LESSONS[key]
    context = {"lesson": lesson, "begun": player and learning.in_progress(player, lesson)}
    return render(request, f"practice/lessons/{key}.html", context)


@admits_guests
def _begin(request: PlayerRequest, key: str) -> HttpResponse:
    NEW_TABLE.hit(request.user)
    try:
        return redirect(learning.begin(request.user, LESSONS[key]))
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return after_refusal(refusal, redirect("lesson", key))


@action
def undo(request: PlayerRequest, match_id: str) -> HttpResponse:
    """Undo a move. A second tap redirects to the same practice match as the first."""
    NEW_TABLE.hit(request.user)
    try:
        return redirect(forks.undo(match_id, request.user))
    except StaleTurn:
        if copy := forks.continuation(Match.objects.get(pk=match_id), request.user):
            return redirect(copy)
        raise


@admits_guests
@action
def fork(request: PlayerRequest, match_id: str) -> HttpResponse:
    NEW_TABLE.hit(request.user)
    given = MomentForm.read(request.POST)
    moment = Moment(given["round"], given["step"])
    return redirect(forks.fork(match_id, request.user, moment, given["seat"]))


@admits_guests
@action
def play_again(request: PlayerRequest, match_id: str) -> HttpResponse:
    NEW_TABLE.hit(request.user)
    given = RoundForm.read(request.POST)
    return redirect(forks.play_again(match_id, request.user, given["round"], given["seat"]))


@action
def skip(request: PlayerRequest, match_id: str) -> None:
    MOVE.hit(request.user)
    skip_pause(match_id, request.user, **SkipForm.read(request.POST))


@action
def switch_card_list(request: PlayerRequest, match_id: str) -> None:
    player = request.user
    player.lists_played_cards = "show" in request.POST
    if player.lists_played_cards:
        # This raises a refusal if the table doesn't allow the list.
        card_list.played_cards(scene(match_id, player))
    player.save(update_fields=["lists_played_cards"])
