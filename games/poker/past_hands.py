"""The log of one hand, as its viewer saw it.

It is a page, part of which a table's panel also loads.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from games.models import Match
from games.records.replay import round_scene
from games.records.rounds import all_rounds
from games.rendering.drawing import draw
from games.shortcuts import number_or_404, readable, viewer


def hand_page(
    request: HttpRequest,
    match: Match,
    number: int,
    *,
    title: str,
    back: str,
    earlier: str | None,
    later: str | None,
) -> HttpResponse:
    """The caller has checked that the viewer may read the match. The last three are addresses."""
    if number not in all_rounds(match):
        raise Http404
    log = draw("poker/past_hand.jinja", round_scene(match, number, viewer(request)))
    context = {"log": log, "title": title, "back": back, "earlier": earlier, "later": later}
    return render(request, "poker/past_hand.html", context)


@readable
def page(request: HttpRequest, match: Match) -> HttpResponse:
    if match.game_key != "poker":
        raise Http404
    number = number_or_404(request, "number", match.round_count)
    here = reverse("poker-hand", args=[match.pk])
    last = match.round_count if match.has_ended else match.round_count - 1
    return hand_page(
        request,
        match,
        number,
        title=_("Hand %(number)s") % {"number": number},
        back=match.get_absolute_url(),
        earlier=f"{here}?number={number - 1}" if number > 1 else None,
        later=f"{here}?number={number + 1}" if number < last else None,
    )


match_urls = (path("hand/", page, name="poker-hand"),)
