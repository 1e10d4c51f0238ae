"""Lists of matches that are still to be played."""

from datetime import timedelta

from django.db.models import F, Prefetch, QuerySet
from django.utils import timezone

from games.models import Match, Player, Seat
from games.models.match import UNFINISHED, Status
from games.models.seat import Absence
from games.models.sources import Source
from games.records.visibility import listed_for

STILL_LIVELY = timedelta(minutes=5)
MAY_PLAY_ON = ("", Absence.TIMED_OUT, Absence.SUSPENDED)


def in_progress(player: Player) -> QuerySet[Match]:
    """A player's unfinished matches, with `my_turn` ones first."""
    return (
        with_seats("position")
        .filter(status__in=UNFINISHED)
        .filter(seats__player=player, seats__absence__in=MAY_PLAY_ON)
        .annotate(my_turn=F("seats__to_move"))
        .order_by("-my_turn", "-created_at")
    )


def open_tables(player: Player | None) -> QuerySet[Match]:
    """Tables that this player could join. A rematch is kept for those who were there."""
    matches = with_seats("position").filter(listed_for(None), status=Status.OPEN)
    matches = matches.exclude(source=Source.REMATCH)
    if player and player.is_bot:
        matches = matches.filter(allows_bot_accounts=True)
    return (matches.exclude(seats__player=player) if player else matches).order_by("-created_at")


def in_play(player: Player | None) -> QuerySet[Match]:
    """Other people's public matches, in which something has just happened."""
    matches = with_seats("position").filter(
        listed_for(None), status=Status.PLAYING, moved_at__gte=timezone.now() - STILL_LIVELY
    )
    return (matches.exclude(seats__player=player) if player else matches).order_by("-created_at")


def with_seats(*order: str) -> QuerySet[Match]:
    seats = Seat.objects.select_related("player").order_by(*order)
    return Match.objects.prefetch_related(Prefetch("seats", seats))
