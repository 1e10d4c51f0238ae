"""The referee page, with a form for each game that has one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.limits import REFEREE, limited
from games.registry import GAMES


@limited(REFEREE)
def page(request: HttpRequest) -> HttpResponse:
    asked = request.POST.get("game")
    forms = [
        (game, game.referee_form(request.POST if key == asked else None, prefix=key))
        for key, game in GAMES.items()
        if game.referee_form
    ]
    return render(request, "games/referee.html", {"forms": forms})
