"""Lists of matches. A private match is listed for its own players alone."""

from django.db.models import F, Prefetch, QuerySet

from games.models import Match, Player, Seat
from games.models.match import Status
from games.models.seat import Absence
from games.registry import GAMES


def history(player: Player | None) -> QuerySet[Match]:
    """A player's finished matches, or everyone's public ones, newest first."""
    matches = _with_seats("place", "position").filter(status=Status.FINISHED)
    if player:
        matches = matches.filter(seats__player=player).annotate(outcome=F("seats__outcome"))
    else:
        matches = matches.filter(private=False)
    return matches.order_by("-finished_at", "pk")


def in_progress(player: Player) -> QuerySet[Match]:
    """A player's unfinished matches, with `my_turn` ones first."""
    return (
        _with_seats("position")
        .filter(status__in=[Status.OPEN, Status.PLAYING])
        .filter(seats__player=player, seats__absence__in=["", Absence.TIMED_OUT])
        .annotate(my_turn=F("seats__to_move"))
        .order_by("-my_turn", "-created_at")
    )


def open_tables(player: Player | None) -> QuerySet[Match]:
    """Tables that this player could join. A rematch is kept for those who were there."""
    matches = _with_seats("position").filter(status=Status.OPEN, private=False, rematch_of=None)
    return (matches.exclude(seats__player=player) if player else matches).order_by("-created_at")


def _with_seats(*order: str) -> QuerySet[Match]:
    seats = Seat.objects.select_related("player").order_by(*order)
    return Match.objects.filter(game_key__in=GAMES).prefetch_related(Prefetch("seats", seats))
