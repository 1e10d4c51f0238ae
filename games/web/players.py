"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.records.history import Criteria, history
from games.records.profiles import profile
from games.shortcuts import player_or_404, viewer

RECENT_MATCHES = 5


def page(request: HttpRequest, name: str) -> HttpResponse:
    player = player_or_404(name)
    context = {
        "player": player,
        "games": profile(player, viewer(request)),
        "recent": history(viewer(request), Criteria(player))[:RECENT_MATCHES],
    }
    return render(request, "games/player.html", context)
