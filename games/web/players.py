"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.engine.names import name_key
from games.models import Player
from games.records.history import Criteria, history
from games.records.profiles import profile
from games.web.shortcuts import viewer

RECENT_MATCHES = 5


def page(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player, name_key=name_key(name), deleted_at=None)
    context = {
        "player": player,
        "games": profile(player, viewer(request)),
        "recent": history(viewer(request), Criteria(player))[:RECENT_MATCHES],
    }
    return render(request, "games/player.html", context)
