"""Lists of matches that are still to be played."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Match, Player, Reservation, Seat
from games.models.match import UNFINISHED, Status
from games.models.seat import Absence
from games.models.sources import HOUSED_SOURCES, Source
from games.prepared import prepared
from games.records.visibility import has_seat, listed_for

NOBODY = -1
STILL_LIVELY = timedelta(minutes=5)
MAY_PLAY_ON = ("", Absence.TIMED_OUT, Absence.SUSPENDED)


def in_progress(player: Player) -> QuerySet[Match]:
    return unfinished_of(player.pk).prefetch_related(seats_by("position"))


def unfinished_of(player_id: int) -> QuerySet[Match]:
    """A player's unfinished matches. Those with `my_turn` come first, by the time that is left."""
    return (
        Match.objects.filter(status__in=UNFINISHED)
        # An index finds the seats with no finish time, however many others the player has.
        .filter(seats__player=player_id, seats__finished_at=None, seats__absence__in=MAY_PLAY_ON)
        .annotate(my_turn=F("seats__to_move"), my_deadline=F("seats__due_at"))
        .order_by("-my_turn", F("my_deadline").asc(nulls_last=True), "-created_at")
    )


def next_turn(player: Player, after: str = "") -> str | None:
    """The id of the player's next match in which it is their turn, wrapping round to the first."""
    turns = list(in_progress(player).filter(Q(my_turn=True)).values_list("pk", flat=True))
    if after in turns:
        at = turns.index(after)
        turns = turns[at + 1 :] + turns[:at]
    return turns[0] if turns else None


def invitations_for(player: Player | int) -> QuerySet[Reservation]:
    """The player's waiting invitations, including offers of a rematch, newest first."""
    return (
        Reservation.objects.filter(player=player, is_declined=False, match__status=Status.OPEN)
        .exclude(invited_by__in=blocked_ids(player))
        .select_related("match", "invited_by")
        .order_by("-pk")
    )


def open_tables(player: Player | None) -> QuerySet[Match]:
    tables = joinable(id_of(player), bool(player and player.is_bot), timezone.now())
    return tables.prefetch_related(seats_by("position"))


def joinable(player_id: int, is_bot: bool, now: datetime) -> QuerySet[Match]:
    """Tables that this player could join. A rematch is kept for those who were there."""
    taken = _count(Seat.objects.all()) + _count(Reservation.objects.held())
    is_kept_out = Q(source=Source.QUICK) & is_blocked_at(player_id)
    return (
        Match.objects.filter(listed_for(None, now), status=Status.OPEN, seat_count__gt=taken)
        .filter(allows_bot_accounts__in=[True, is_bot])
        .exclude(source=Source.REMATCH)
        .exclude(has_blocked_player(player_id) | is_kept_out | has_seat(player_id))
        .order_by("-created_at")
    )


def id_of(viewer: Player | None) -> int:
    """For a prepared query, which can't be given None. A visitor gets an id that is nobody's."""
    return viewer.pk if viewer else NOBODY


def blocked_ids(player: Player | int) -> QuerySet[Any, Any]:
    """Of those whom this player has blocked."""
    return Player.muted.through.objects.filter(from_player=player).values("to_player")


def has_blocked_player(player: Player | int) -> Q:
    """Selects matches in which someone whom this player has blocked has a seat."""
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player__in=blocked_ids(player))))


def is_blocked_at(player: Player | int) -> Q:
    """Selects matches in which someone who has blocked this player has a seat."""
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player__muted=player)))


def _count(rows: QuerySet[Seat] | QuerySet[Reservation]) -> Coalesce:
    of_match = rows.filter(match=OuterRef("pk")).order_by().values("match")
    return Coalesce(Subquery(of_match.annotate(count=Count("pk")).values("count")), 0)


def in_play(player: Player | None) -> QuerySet[Match]:
    now = timezone.now()
    return watchable(id_of(player), now - STILL_LIVELY, now).prefetch_related(seats_by("position"))


def watchable(player_id: int, since: datetime, now: datetime) -> QuerySet[Match]:
    """Other people's public matches, in which something has happened since then."""
    return (
        Match.objects.filter(listed_for(None, now), status=Status.PLAYING, moved_at__gte=since)
        .exclude(Q(source__in=HOUSED_SOURCES) | has_seat(player_id))
        .order_by("-created_at")
    )


@prepared
def by_id(match_id: str) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id)


def seats_of(match: Match) -> list[Seat]:
    """With their players."""
    seats = _seats(match.pk)
    for seat in seats:
        seat.match = match
    return seats


@prepared
def _seats(match_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id).select_related("player")


def with_seats(*order: str) -> QuerySet[Match]:
    return Match.objects.prefetch_related(seats_by(*order))


def seats_by(*order: str) -> "Prefetch[Any]":
    return Prefetch("seats", Seat.objects.select_related("player").order_by(*order))
