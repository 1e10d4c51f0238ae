"""Players and matches by week and game.

A job stores each week's figures, so a page's cost doesn't grow with the site. A page counts a week
itself only while that is small, which keeps a small site's figures exact to the second.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet
from django.utils import timezone

from games.hosting.models import WeekCount
from games.jobs import task
from games.models import Match, Seat
from games.models.match import Status
from games.models.sources import HOUSED_SOURCES, LISTED_SOURCES
from games.models.zone import site_date, site_zone, start_of
from games.registry import GAMES
from games.transactions import writing

WEEKS = 12
WEEK = timedelta(weeks=1)
MOST_COUNTED_BY_A_PAGE = 500
"""The most matches in one week that a page will count for itself."""
LAST_COMMIT = timedelta(minutes=1)
"""A match that ended just before midnight may be committed a little after it."""
ALL_GAMES = ""


@dataclass(frozen=True)
class Figures:
    players: int = 0
    """Different people who finished a match or a hand. Guests count, and bot accounts don't."""
    matches: int = 0
    """The matches that history lists, and that were played to a result."""
    hands: int = 0
    """The hands of poker rooms. Each is stored as a match, but they would swamp the count of
    matches."""


@dataclass
class Week:
    monday: date
    zone: ZoneInfo
    figures: Mapping[str, Figures] | None = None
    """The figures for each game. None for a busy week that the job hasn't counted yet."""

    @property
    def starts_at(self) -> datetime:
        return start_of(self.monday, self.zone)

    @property
    def ends_at(self) -> datetime:
        return start_of(self.monday + WEEK, self.zone)

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def total(self) -> Figures | None:
        return self.of(ALL_GAMES)

    @property
    def games(self) -> dict[str, Figures] | None:
        if self.figures is None:
            return None
        return {key: self.figures.get(key, Figures()) for key in GAMES}

    def of(self, game_key: str) -> Figures | None:
        return None if self.figures is None else self.figures.get(game_key, Figures())


def recent_weeks() -> list[Week]:
    """The last twelve weeks, oldest first, ending with the current one."""
    weeks = []
    for week, stored in _with_stored_counts():
        if not _is_final(week, stored) and _is_small(week):
            week.figures = _count(week)
        elif stored:
            week.figures = {key: Figures(**each) for key, each in stored.figures.items()}
        weeks.append(week)
    return weeks


@task(every=timedelta(minutes=10))
def count_weeks() -> None:
    weeks = _with_stored_counts()
    for week, stored in weeks:
        # An empty week isn't stored, since `cardsite demo` may yet fill it.
        if not _is_final(week, stored) and _ended_in(week).exists():
            now = timezone.now()
            figures = {key: asdict(each) for key, each in _count(week).items()}
            values = {"time_zone": week.zone.key, "counted_at": now, "figures": figures}
            with writing():
                WeekCount.objects.update_or_create(monday=week.monday, defaults=values)
    if (too_old := WeekCount.objects.filter(monday__lt=weeks[0][0].monday)).exists():
        with writing():
            too_old.delete()


def _with_stored_counts() -> list[tuple[Week, WeekCount | None]]:
    zone, today = site_zone(), site_date()
    this_monday = today - timedelta(days=today.weekday())
    mondays = [this_monday - WEEK * ago for ago in reversed(range(WEEKS))]
    stored = {each.monday: each for each in WeekCount.objects.filter(time_zone=zone.key)}
    return [(Week(monday, zone), stored.get(monday)) for monday in mondays]


def _is_final(week: Week, stored: WeekCount | None) -> bool:
    return stored is not None and stored.counted_at > week.ends_at + LAST_COMMIT


def _ended_in(week: Week) -> QuerySet[Match]:
    return Match.objects.filter(finished_at__gte=week.starts_at, finished_at__lt=week.ends_at)


def _is_small(week: Week) -> bool:
    return not _ended_in(week)[MOST_COUNTED_BY_A_PAGE:].exists()


def _count(week: Week) -> dict[str, Figures]:
    """Count a week. Voided matches count too, so the figures of a past week never change."""
    played = _ended_in(week).exclude(status=Status.ABANDONED)
    played = played.filter(source__in=[*LISTED_SOURCES, *HOUSED_SOURCES])
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for game_key, source, number in played.values_list("game_key", "source").annotate(Count("pk")):
        for key in (game_key, ALL_GAMES):
            counts[key]["hands" if source in HOUSED_SOURCES else "matches"] += number
    if not counts:
        return {}
    people: defaultdict[str, set[int]] = defaultdict(set)
    seats = Seat.objects.filter(match__in=played, player__is_bot=False).order_by()
    for game_key, player_id in seats.values_list("match__game_key", "player").distinct():
        for key in (game_key, ALL_GAMES):
            people[key].add(player_id)
    return {key: Figures(players=len(people[key]), **each) for key, each in counts.items()}
