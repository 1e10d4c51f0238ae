"""Matches that have a result or that an admin ended, newest first."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import F, Q, QuerySet

from games.models import Match, Player, Seat
from games.models.match import Status
from games.models.sources import HOUSED_SOURCES, LISTED_SOURCES, Source
from games.models.zone import end_of, start_of
from games.records.matches import with_seats
from games.records.visibility import has_seat, in_history_for, listed_for


@dataclass(frozen=True)
class Criteria:
    player: Player | None = None
    opponent: Player | None = None
    game: str = ""
    variant: str = ""
    result: str = ""
    """The player's outcome."""
    since: date | None = None
    until: date | None = None

    def on_its_days(self, field: str) -> dict[str, datetime]:
        """The lookups that keep a field's time between `since` and `until`, in the site's zone."""
        ends = {"gte": (self.since, start_of), "lt": (self.until, end_of)}
        return {f"{field}__{test}": edge(day) for test, (day, edge) in ends.items() if day}


def history(viewer: Player | None, wanted: Criteria) -> QuerySet[Match]:
    """With a player named, each match has that player's `own_position`."""
    # Every condition on the player's seat goes in one `filter` call, so that they all apply to the
    # same seat.
    finished_at = "seats__finished_at" if wanted.player else "finished_at"
    conditions = {
        "seats__player": wanted.player,
        "seats__outcome": wanted.result,
        "status": wanted.result and Status.FINISHED,
        "game_key": wanted.game,
        "variant_key": wanted.variant,
        **wanted.on_its_days(finished_at),
    }
    matches = with_seats("place", "position").filter(
        in_history_for(viewer),
        source__in=LISTED_SOURCES,
        **{f"{finished_at}__isnull": False},
        **{name: value for name, value in conditions.items() if value},
    )
    if wanted.opponent:
        matches = matches.filter(pk__in=shared_matches(wanted.player, wanted.opponent))
    if wanted.player:
        matches = matches.annotate(own_position=F("seats__position"))
    return matches.order_by(f"-{finished_at}")


def every_match(viewer: Player | None, wanted: Criteria, status: str = "") -> QuerySet[Match]:
    """Like `history`, but with unfinished matches too, unless the criteria or a lack of login
    forbid.
    """
    if viewer is None or status == Status.FINISHED or wanted.result or wanted.since or wanted.until:
        matches = history(viewer, wanted)
    else:
        conditions = {
            "seats__player": wanted.player,
            "game_key": wanted.game,
            "variant_key": wanted.variant,
            "pk__in": wanted.opponent and shared_matches(wanted.player, wanted.opponent),
        }
        is_an_offer = Q(status=Status.OPEN, source=Source.REMATCH) & ~has_seat(viewer)
        is_own_table = Q(status=Status.PLAYING) & has_seat(viewer)
        is_a_part = Q(source__in=HOUSED_SOURCES) & ~is_own_table
        matches = with_seats("position").filter(listed_for(viewer), ~is_an_offer, ~is_a_part)
        matches = matches.filter(**{k: v for k, v in conditions.items() if v not in (None, "")})
        matches = matches.order_by("-created_at")
    return matches.filter(status=status) if status else matches


def shared_matches(player: Player | None, other: Player) -> QuerySet[Seat, Any]:
    """The ids of the matches that both players sat in. An index covers this query."""
    ids = other.seats.order_by().values("match")
    return player.seats.filter(match__in=ids).order_by().values("match") if player else ids
