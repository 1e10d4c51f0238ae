"""The downloads of a finished Hold'em match."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _

from games.models import Match
from games.poker.downloads import ONLY_HOLDEM, download_hands, hand_records
from games.poker.referee import HOLDEM
from games.shortcuts import accepts_token, is_by_token, readable, viewer


@accepts_token
@readable
def hand_history(request: HttpRequest, match: Match) -> HttpResponse:
    return _download(request, match, "phhs")


@accepts_token
@readable
def hand_history_text(request: HttpRequest, match: Match) -> HttpResponse:
    return _download(request, match, "txt")


def _download(request: HttpRequest, match: Match, suffix: str) -> HttpResponse:
    if match.variant != HOLDEM:
        return _refuse(request, match, str(ONLY_HOLDEM))
    if not match.has_result:
        return _refuse(request, match, _("A match has hand histories once it has a result."))
    records = (record for _match, record in hand_records([match], viewer(request)))
    return download_hands(records, f"cardsite-{match.pk}", suffix)


def _refuse(request: HttpRequest, match: Match, reason: str) -> HttpResponse:
    if is_by_token(request):
        raise Http404(reason)
    context = {"reason": reason, "table_url": match.get_absolute_url()}
    return render(request, "poker/no_hand_histories.html", context, status=404)


match_urls = (
    path("hands.phhs", hand_history, name="hand-history"),
    path("hands.txt", hand_history_text, name="hand-history-text"),
)
