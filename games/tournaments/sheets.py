"""For each deal of a duplicate round: its cards, and how every table did with them."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

from games.engine.cards import Cards, by_suit
from games.engine.translation import gettext_lazy as _
from games.hearts.models import DealScore, Hand
from games.records.visibility import Hidden
from games.tournaments.formats.results import Outcome
from games.tournaments.overview import RoundView, TableView


class Line(NamedTuple):
    table: TableView
    points: list[int]
    """What each seat took."""
    moon: int | None
    """The seat that shot the moon, if any."""


@dataclass(frozen=True)
class Sheet:
    number: int
    hands: list[Cards]
    lines: list[Line]

    @property
    def averages(self) -> list[float]:
        return [mean(seat) for seat in zip(*(line.points for line in self.lines), strict=True)]

    @property
    def fewest(self) -> list[int]:
        return [min(seat) for seat in zip(*(line.points for line in self.lines), strict=True)]


def sheets(round_: RoundView) -> list[Sheet]:
    """A sheet for each deal of the round. Raises `Hidden` until its last table has ended."""
    if any(table.is_hidden for table in round_.tables):
        message = _("The deals are shown once the round's last table has ended.")
        raise Hidden(message, code="embargo")
    tables = {each.match_id: each for each in round_.tables if each.outcome is Outcome.PLAYED}
    scores = DealScore.objects.filter(round__match__in=tables).order_by("seat__position")
    taken: dict[int, dict[str, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
    columns = ("round__number", "round__match", "points", "shot_moon")
    for number, match_id, points, shot_moon in scores.values_list(*columns):
        taken[number][match_id].append((points, shot_moon))
    return [
        Sheet(
            number,
            _hands(next(iter(by_match)), number),
            [_line(table, by_match[key]) for key, table in tables.items() if key in by_match],
        )
        for number, by_match in sorted(taken.items())
    ]


def _line(table: TableView, seats: list[tuple[int, bool]]) -> Line:
    moon = next((position for position, (_, shot) in enumerate(seats) if shot), None)
    return Line(table, [points for points, _ in seats], moon)


def _hands(match_id: str, number: int) -> list[Cards]:
    dealt: Any = Hand.objects.filter(round__match=match_id, round__number=number)
    return list(map(by_suit, dealt.order_by("seat__position").values_list("cards", flat=True)))
