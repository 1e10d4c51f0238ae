"""A day as one viewer may see it. The page and the API show this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from games.daily import days
from games.daily.models import Attempt, Day, Progress
from games.daily.spread import Spread
from games.daily.streaks import Streak, streak
from games.daily.terms import GAME, PASSES
from games.hearts.models import DealScore
from games.hearts.state import Passing
from games.models import Player
from games.prepared import prepared
from games.records.leaderboards import Board, Ranked
from games.registry import GAMES


class Row(NamedTuple):
    rank: int
    player: Player
    points: int
    match: str | None
    """Its id, if the viewer may open it."""


class DealRow(NamedTuple):
    number: int
    passing: Passing
    points: int | None
    expert_points: int | None


@dataclass(frozen=True)
class Summary:
    day: Day
    viewer: Player | None
    of_bots: bool = False
    """Bot accounts have a board of their own."""
    origin: str = ""
    """The site's address, for the line to share."""

    @cached_property
    def current_date(self) -> date:
        return days.current_date()

    @property
    def is_today(self) -> bool:
        return self.day.date == self.current_date

    @cached_property
    def attempt(self) -> Attempt | None:
        return self._own_attempt(self.day.date)

    @cached_property
    def earlier_attempt(self) -> Attempt | None:
        """The viewer's try from yesterday, if it can still be finished."""
        attempt = self._own_attempt(self.day.date - days.ONE_DAY)
        return attempt if attempt and attempt.progress == Progress.PLAYING else None

    @property
    def has_finished(self) -> bool:
        return self.attempt is not None and self.attempt.progress == Progress.FINISHED

    @property
    def is_revealed(self) -> bool:
        """Whether the viewer may be told what would help in playing these cards."""
        return self.has_finished or self.day.is_closed

    @property
    def points(self) -> int | None:
        return self.attempt.seat.score if self.attempt and self.has_finished else None

    @cached_property
    def streak(self) -> Streak:
        return streak(self.viewer, self.current_date)

    @cached_property
    def board(self) -> Board:
        rows = self._listed.select_related("seat").annotate(score=-F("seat__score"))
        return Board(GAMES[GAME], rows.order_by("-score", "seat__finished_at", "pk"), self.of_bots)

    def rows(self, ranked: Sequence[Ranked]) -> list[Row]:
        """Turn one page of the leaderboard into rows for this viewer."""
        return [
            Row(rank, row.player, row.seat.score, row.seat.match_id if self.is_revealed else None)
            for rank, row in ranked
        ]

    @cached_property
    def own_row(self) -> Row | None:
        place = self.board.place_of(self.viewer) if self.viewer and self.has_finished else None
        return self.rows([place])[0] if place else None

    @cached_property
    def player_count(self) -> int:
        return self._listed.count()

    @property
    def has_other_board(self) -> bool:
        return self.day.attempts.listed().exclude(player__is_bot=self.of_bots).exists()

    @property
    def expert_points(self) -> int | None:
        return sum(self._expert_deals) if self._expert_deals else None

    @cached_property
    def deals(self) -> list[DealRow]:
        """The viewer's points beside the expert's. Empty while neither may be shown."""
        own: list[int] = []
        if self.attempt and self.has_finished:
            scores = DealScore.objects.filter(seat=self.attempt.seat).order_by("sequence")
            own = list(scores.values_list("points", flat=True))
        experts = self._expert_deals
        return [
            DealRow(at + 1, passing, own[at] if own else None, experts[at] if experts else None)
            for at, passing in enumerate(PASSES if own or experts else ())
        ]

    @cached_property
    def spread(self) -> Spread | None:
        if not self.is_revealed:
            return None
        players = self._listed.values_list("seat__score").annotate(Count("pk")).order_by()
        return Spread(dict(players), self.points, self.expert_points)

    @cached_property
    def share(self) -> str | None:
        """The line to share.

        It has only the total, because a deal's 13 or 26 would locate the queen.
        """
        if self.points is None:
            return None
        run = streak(self.viewer, self.day.date).current
        parts = [
            gettext("Daily deal of %(date)s") % {"date": self.day.date.isoformat()},
            ngettext("%(count)s point", "%(count)s points", self.points) % {"count": self.points},
            ngettext("%(count)s day running", "%(count)s days running", run) % {"count": run}
            if run > 1
            else "",
            self.origin + self.day.get_absolute_url(),
        ]
        return "♥ " + " · ".join(filter(None, parts))

    def _own_attempt(self, on: date) -> Attempt | None:
        found = _attempt(self.viewer.pk, on, timezone.now()) if self.viewer else []
        return found[0] if found else None

    @property
    def _listed(self) -> QuerySet[Attempt]:
        return self.day.attempts.listed().filter(player__is_bot=self.of_bots)

    @property
    def _expert_deals(self) -> list[int] | None:
        return self.day.expert_deals if self.is_revealed else None


@prepared
def _attempt(player_id: int, on: date, now: datetime) -> QuerySet[Attempt]:
    own = Attempt.objects.filter(player=player_id, day=on)
    return own.with_progress(now).select_related("seat")
