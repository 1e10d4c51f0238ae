"""The referee page, with a panel for each game that has a referee form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.limits import REFEREE, limited
from games.registry import GAMES, RefereeForm


@limited(REFEREE)
def page(request: HttpRequest) -> HttpResponse:
    """All the panels are sent together, so that judging one game doesn't empty the others."""
    forms = [
        (game, _form(request, key, game.referee_form))
        for key, game in GAMES.items()
        if game.referee_form
    ]
    answered = next((game for game, form in forms if form.is_bound), None)
    return render(request, "games/referee.html", {"forms": forms, "answered": answered})


def _form(request: HttpRequest, key: str, form_class: type[RefereeForm]) -> RefereeForm:
    """One game's form. Pressing Enter names no game, so it judges each one that was filled in."""
    if request.method != "POST":
        return form_class(prefix=key)
    sent = form_class(request.POST, prefix=key)
    typed = {field.name: field.data for field in sent if field.html_name in request.POST}
    asked = request.POST.get("game") or request.GET.get("game")
    if asked == key or (not asked and typed.keys() & sent.changed_data):
        return sent
    return form_class(initial=typed, prefix=key)
