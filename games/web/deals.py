"""The page that checks a match's deals, and the file for checking them elsewhere."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Match
from games.records.deals import check_deals, evidence
from games.records.matches import seats_of
from games.records.visibility import is_under_embargo, own_position, revealed_seed
from games.shortcuts import accepts_token, download, page_or_404, readable, viewer


@readable
def page(request: HttpRequest, match: Match) -> HttpResponse:
    if not match.game.deals_cards:
        raise Http404
    seats = seats_of(match)
    own = own_position(seats, viewer(request))
    deals = list(check_deals(match, seats))
    context = {
        "match": match,
        "seats": seats,
        "seed": revealed_seed(match),
        "is_under_embargo": is_under_embargo(match),
        "own_value": "" if own is None else seats[own].own_value,
        "page": page_or_404(request, deals),
        "wrong": [deal.number for deal in deals if not deal.agrees],
    }
    return render(request, "games/deals.html", context)


@accepts_token
@readable
def file(request: HttpRequest, match: Match) -> HttpResponse:
    if not revealed_seed(match):
        raise Http404
    content = json.dumps(evidence(match, list(match.seats.all())))
    return download(content.encode(), f"deals-{match.pk}.json", "application/json")
