"""The download of a finished Hold'em match."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from games.models import Match
from games.poker.phh import write_hands
from games.poker.referee import HOLDEM
from games.poker.rules import RULES
from games.records.rounds import all_rounds, past_rounds
from games.records.visibility import own_position
from games.shortcuts import accepts_token, download, readable, viewer


@accepts_token
@readable
def hand_history(request: HttpRequest, match: Match) -> HttpResponse:
    if not match.has_result or match.variant != HOLDEM:
        raise Http404
    seats = list(match.seats.select_related("player"))
    own = own_position(seats, viewer(request))
    views = (RULES.view(past.after, own) for past in past_rounds(match, seats, all_rounds(match)))
    text = write_hands(views, [seat.name for seat in seats])
    return download(text.encode(), f"cardsite-{match.pk}.phhs", "application/toml")


match_urls = (path("hands.phhs", hand_history, name="hand-history"),)
