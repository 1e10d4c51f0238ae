"""Going through the matches in which it is one's turn."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.records.matches import next_turn
from games.shortcuts import PlayerRequest


@never_cache
@login_required
def next_game(request: PlayerRequest) -> HttpResponse:
    if match_id := next_turn(request.user, after=request.GET.get("after", "")):
        return redirect("match", match_id)
    messages.info(request, _("No other game is waiting for your move."))
    return redirect("home")
