"""The downloads of a finished Hold'em match."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from games.models import Match
from games.poker.downloads import download_hands, hand_records
from games.poker.referee import HOLDEM
from games.shortcuts import accepts_token, readable, viewer


@accepts_token
@readable
def hand_history(request: HttpRequest, match: Match) -> HttpResponse:
    return _download(request, match, "phhs")


@accepts_token
@readable
def hand_history_text(request: HttpRequest, match: Match) -> HttpResponse:
    return _download(request, match, "txt")


def _download(request: HttpRequest, match: Match, suffix: str) -> HttpResponse:
    if not match.has_result or match.variant != HOLDEM:
        raise Http404
    records = (record for _, record in hand_records([match], viewer(request)))
    return download_hands(records, f"cardsite-{match.pk}", suffix)


match_urls = (
    path("hands.phhs", hand_history, name="hand-history"),
    path("hands.txt", hand_history_text, name="hand-history-text"),
)
