"""Matches that have a result or that an admin ended, newest first."""

import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from games.models import Match, Player, Seat
from games.models.match import Status
from games.models.sources import HOUSED_SOURCES, LISTED_SOURCES, Source
from games.models.zone import end_of, start_of
from games.records.matches import with_seats
from games.records.visibility import has_seat, in_history_for, listed_for, own_position

IS_FINISHED = ~Q(status__in=[each for each in Status if each != Status.FINISHED])
"""Asked for plainly, SQLite would take the index by status, and sort nearly every match."""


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
    """Each match is `listed_at` its end. With a player named, it has their `own_position`."""
    lead = _lead(wanted)
    finished_at = "seats__finished_at" if lead else "finished_at"
    matches = with_seats("place", "position").filter(
        in_history_for(viewer),
        _fits(wanted, lead),
        Q(**{f"{finished_at}__isnull": False}, **wanted.on_its_days(finished_at)),
        source__in=LISTED_SOURCES,
    )
    if wanted.player:
        own = Seat.objects.filter(match=OuterRef("pk"), player=wanted.player)
        matches = matches.annotate(own_position=Subquery(own.values("position")))
        if wanted.result:
            matches = matches.filter(IS_FINISHED, Exists(own.filter(outcome=wanted.result)))
    return matches.annotate(listed_at=F(finished_at)).order_by("-listed_at")


def history_rows(ids: Collection[str], player: Player | None) -> Iterator[Match]:
    """Matches that `history` has found, as it would give them, without searching for them again."""
    for match in with_seats("place", "position").filter(pk__in=ids):
        vars(match)["listed_at"] = match.finished_at
        if player:
            vars(match)["own_position"] = own_position(list(match.seats.all()), player)
        yield match


def every_match(viewer: Player | None, wanted: Criteria, status: str = "") -> QuerySet[Match]:
    """Like `history`, but with unfinished matches too, unless the criteria or a visitor's rights
    rule them out. Such a list has each match `listed_at` the time when it was opened.
    """
    if status == Status.FINISHED:
        return history(viewer, wanted).filter(IS_FINISHED)
    if viewer is None or wanted.result or wanted.since or wanted.until:
        matches = history(viewer, wanted)
    else:
        lead = _lead(wanted)
        is_an_offer = Q(status=Status.OPEN, source=Source.REMATCH) & ~has_seat(viewer)
        is_own_table = Q(status=Status.PLAYING) & has_seat(viewer)
        is_a_part = Q(source__in=HOUSED_SOURCES) & ~is_own_table
        matches = with_seats("position").filter(listed_for(viewer), ~is_an_offer, ~is_a_part)
        matches = matches.filter(_fits(wanted, lead))
        opened_at = "seats__opened_at" if lead else "created_at"
        matches = matches.annotate(listed_at=F(opened_at)).order_by("-listed_at")
    return matches.filter(status=status) if status else matches


def shared_matches(player: Player | None, other: Player) -> QuerySet[Seat, Any]:
    """The ids of the matches that both sat in. The query needs only an index."""
    ids = other.seats.order_by().values("match")
    if player is None:
        return ids
    both = ids.intersection(player.seats.order_by().values("match"))
    # Given an order, SQLite merges the two lists. Django drops a subquery's unless it is sliced.
    return both.order_by("match")[: sys.maxsize]


def _lead(wanted: Criteria) -> Player | None:
    """Whose seats to go through, newest first. Of two players, it is the one who has fewer."""
    if wanted.player and wanted.opponent:
        return min(wanted.player, wanted.opponent, key=lambda each: each.seats.count())
    return wanted.player or wanted.opponent


def _fits(wanted: Criteria, lead: Player | None) -> Q:
    """The game and the players. Only the lead's seat is joined, so `seats__` then means theirs."""
    given = {"seats__player": lead, "game_key": wanted.game, "variant_key": wanted.variant}
    others = [each for each in (wanted.player, wanted.opponent) if each and each != lead]
    return Q(*map(has_seat, others), **{name: value for name, value in given.items() if value})
