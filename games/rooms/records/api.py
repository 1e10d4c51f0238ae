"""The API's routes for what has happened in a room."""

from django.db.models import F
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.calls import CURSOR, PAGE, caller, paged, parameters, query
from games.api.serializers import inputs
from games.forms.history import HistoryForm
from games.forms.reports import ReportForm
from games.records.paging import NewestFirst
from games.rooms import rulings
from games.rooms.evening import Evening
from games.rooms.reading import is_open_to_visitors, read_room
from games.rooms.records.history import ClosedRoom
from games.rooms.records.serializers import PastRoomPage, RoomEveningSerializer, RoomHandPage
from games.rooms.records.summary import Summary, played_hands
from games.shortcuts import viewer


@extend_schema(
    "rooms_history_list", parameters=[*parameters(HistoryForm), CURSOR], responses=PastRoomPage
)
@api_view(["GET"])
@permission_classes([AllowAny])
def history(request: Request) -> Response:
    """The closed rooms in which a hand was played, newest first."""
    form = query(request, HistoryForm, paging=("page", "cursor"))
    inputs.check(form)
    rooms = ClosedRoom.find(viewer(request), form.criteria).annotate(listed_at=F("closed_at"))
    return Response(PastRoomPage(paged(request, NewestFirst(rooms))).data)


@extend_schema(responses=RoomEveningSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def summary(request: Request, id: str) -> Response:
    """The ledger, with each player's stacks, VPIP and PFR, and the biggest pots."""
    return Response(RoomEveningSerializer(Summary(readable(request, id))).data)


@extend_schema("rooms_hands_list", parameters=[PAGE], responses=RoomHandPage)
@api_view(["GET"])
@permission_classes([AllowAny])
def hands(request: Request, id: str) -> Response:
    """The hands that have been played, newest first."""
    return Response(RoomHandPage(paged(request, played_hands(readable(request, id).room))).data)


@extend_schema(request=inputs.Reason, responses={204: None})
@api_view(["POST"])
def report(request: Request, id: str) -> Response:
    """Report a room that the caller has sat in to the admins, who can then read its chat."""
    form = ReportForm(inputs.Reason.read(request.data))
    inputs.check(form)
    rulings.file_report(id, caller(request), form.cleaned_data["reason"])
    return Response(status=204)


def readable(request: Request, room_id: str) -> Evening:
    evening = read_room(room_id)
    if not is_open_to_visitors(evening.room):
        caller(request)
    return evening
