"""The API's routes for the daily deal."""

from datetime import date
from functools import partial

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.calls import PAGE, caller, paged, parameters, query, show_match
from games.api.serializers import inputs
from games.api.serializers.matches import MatchSerializer
from games.daily import days, services
from games.daily.archive import entries
from games.daily.forms import AccountsForm
from games.daily.models import Day
from games.daily.serializers import (
    DailyEntryPage,
    DailyRowPage,
    DailySerializer,
    DailySummarySerializer,
)
from games.daily.summary import Summary
from games.limits import NEW_TABLE
from games.shortcuts import origin, viewer

_DATE = OpenApiParameter("date", OpenApiTypes.DATE, "path")


class Today(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema("daily_today", parameters=parameters(AccountsForm), responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """Today's deal, with its board. The fewest points lead, and equal points share a rank."""
        return _show(request, days.today())

    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request) -> Response:
        """The caller's match for today. The first call starts it, and there is no second try."""
        player = caller(request)
        NEW_TABLE.hit(player)
        inputs.Input.read(request.data)
        return show_match(request, services.start(player).pk)


@extend_schema(parameters=[_DATE, *parameters(AccountsForm)], responses=DailySerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def day(request: Request, date: date) -> Response:
    """One day's deal, with its board."""
    return _show(request, days.day_or_404(date))


@extend_schema(parameters=[_DATE], request=None, responses=MatchSerializer)
@api_view(["POST"])
def practise(request: Request, date: date) -> Response:
    """A practice match with the cards and bots of a day that has closed, new or resumed."""
    player = caller(request)
    NEW_TABLE.hit(player)
    inputs.Input.read(request.data)
    match = services.practise(player, days.day_or_404(date))
    return show_match(request, match.pk)


@extend_schema(parameters=[PAGE], responses=DailyEntryPage)
@api_view(["GET"])
@permission_classes([AllowAny])
def archive(request: Request) -> Response:
    """Every day, newest first."""
    days.today()
    page = paged(request, Day.objects.all(), partial(entries, viewer(request)))
    return Response(DailyEntryPage(page).data)


def _show(request: Request, day: Day) -> Response:
    form, player = query(request, AccountsForm), viewer(request)
    inputs.check(form)
    summary = Summary(day, player, form.wants_bots(player), origin(request))
    board = paged(request, summary.board, summary.rows)
    return Response({**DailySummarySerializer(summary).data, **DailyRowPage(board).data})
