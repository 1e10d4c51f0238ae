"""Lists of matches that are still to be played."""

from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Match, Player, Reservation, Seat
from games.models.match import UNFINISHED, Status
from games.models.seat import Absence
from games.models.sources import HOUSED_SOURCES, Source
from games.records.visibility import listed_for

STILL_LIVELY = timedelta(minutes=5)
MAY_PLAY_ON = ("", Absence.TIMED_OUT, Absence.SUSPENDED)


def in_progress(player: Player) -> QuerySet[Match]:
    """A player's unfinished matches. Those with `my_turn` come first, by the time that is left."""
    return (
        with_seats("position")
        .filter(status__in=UNFINISHED)
        # An index finds the seats with no finish time, however many others the player has.
        .filter(seats__player=player, seats__finished_at=None, seats__absence__in=MAY_PLAY_ON)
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


def invitations_for(player: Player) -> QuerySet[Reservation]:
    """The player's waiting invitations, including offers of a rematch, newest first."""
    waiting = player.reservations.filter(is_declined=False, match__status=Status.OPEN)
    return (
        waiting.exclude(invited_by__in=player.muted.all())
        .select_related("match", "invited_by")
        .order_by("-pk")
    )


def open_tables(player: Player | None) -> QuerySet[Match]:
    """Tables that this player could join. A rematch is kept for those who were there."""
    taken = _count(Seat.objects.all()) + _count(Reservation.objects.held())
    matches = with_seats("position").filter(listed_for(None), status=Status.OPEN)
    matches = matches.filter(seat_count__gt=taken).exclude(source=Source.REMATCH)
    if player:
        is_kept_out = Q(source=Source.QUICK) & is_blocked_at(player)
        matches = matches.exclude(has_blocked_player(player) | is_kept_out)
        matches = matches.exclude(seats__player=player)
    if player and player.is_bot:
        matches = matches.filter(allows_bot_accounts=True)
    return matches.order_by("-created_at")


def has_blocked_player(player: Player) -> Q:
    """Selects matches in which someone whom this player has blocked has a seat."""
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player__in=player.muted.all())))


def is_blocked_at(player: Player) -> Q:
    """Selects matches in which someone who has blocked this player has a seat."""
    return Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player__muted=player)))


def _count(rows: QuerySet[Seat] | QuerySet[Reservation]) -> Coalesce:
    of_match = rows.filter(match=OuterRef("pk")).order_by().values("match")
    return Coalesce(Subquery(of_match.annotate(count=Count("pk")).values("count")), 0)


def in_play(player: Player | None) -> QuerySet[Match]:
    """Other people's public matches, in which something has just happened."""
    matches = with_seats("position").filter(
        listed_for(None), status=Status.PLAYING, moved_at__gte=timezone.now() - STILL_LIVELY
    )
    matches = matches.exclude(source__in=HOUSED_SOURCES)
    return (matches.exclude(seats__player=player) if player else matches).order_by("-created_at")


def with_seats(*order: str) -> QuerySet[Match]:
    seats = Seat.objects.select_related("player").order_by(*order)
    return Match.objects.prefetch_related(Prefetch("seats", seats))
