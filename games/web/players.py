"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.records.history import Criteria
from games.records.profiles import profile
from games.records.timeline import Timeline
from games.shortcuts import player_or_404, viewer

RECENT_MATCHES = 5


def page(request: HttpRequest, name: str) -> HttpResponse:
    player = player_or_404(name)
    context = {
        "player": player,
        "games": profile(player, viewer(request)),
        "recent": Timeline(viewer(request), Criteria(player), only_ended=True)[:RECENT_MATCHES],
    }
    return render(request, "games/player.html", context)
