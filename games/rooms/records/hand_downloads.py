"""The API's routes for a room's hand histories."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from games.api.calls import caller
from games.poker.downloads import FORMATS, ONLY_HOLDEM, download_hands
from games.poker.referee import HOLDEM
from games.rooms.reading import is_open_to_visitors, read_room
from games.rooms.records.hand_histories import room_records
from games.shortcuts import viewer


def _file(suffix: str) -> dict[tuple[int, str], type[str]]:
    return {(200, FORMATS[suffix][1]): str}


@method_decorator(never_cache, name="dispatch")
class HandsDownload(APIView):
    permission_classes = [AllowAny]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The address names the format, so `Accept` can't be wrong. Errors are JSON."""
        return super().perform_content_negotiation(request, force=True)

    def download(self, request: Request, room_id: str, suffix: str) -> HttpResponse:
        room = read_room(room_id).room
        reader = viewer(request) if is_open_to_visitors(room) else caller(request)
        if room.variant != HOLDEM:
            raise NotFound(ONLY_HOLDEM)
        return download_hands(room_records(room, reader), f"cardsite-room-{room.pk}", suffix)


class HandsText(HandsDownload):
    @extend_schema("rooms_hands_text", responses=_file("txt"))
    def get(self, request: Request, id: str) -> HttpResponse:
        """The caller's hands of Hold'em, in PokerStars' text format."""
        return self.download(request, id, "txt")


class HandsPhh(HandsDownload):
    @extend_schema("rooms_hands_phh", responses=_file("phhs"))
    def get(self, request: Request, id: str) -> HttpResponse:
        """The caller's hands of Hold'em, in the Poker Hand History format."""
        return self.download(request, id, "phhs")


urlpatterns = [
    path("api/v1/rooms/<slug:id>/hands.txt", HandsText.as_view(), name="room-hands-text"),
    path("api/v1/rooms/<slug:id>/hands.phhs", HandsPhh.as_view(), name="room-hands-phh"),
]
