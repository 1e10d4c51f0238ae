"""The geometry of the stacks' chart.

Nine lines on one chart can't be told apart on a phone, and not at all without colour. So each
player has a panel of their own, on the same scale, with the others' lines faint behind.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from games.records.scales import Scale, round_step
from games.rooms.models import Member
from games.rooms.records.stacks import Stacks

RIGHT = 304
MOST_COLUMNS = 100
"""With more hands than this, a line keeps only the highest and lowest point of each few hands."""
MOST_TICKS, MOST_ROWS = 5, 25

Point = tuple[int, int]


class Panel(NamedTuple):
    member: Member
    path: str
    purchases: list[tuple[float, float]]
    highest: int
    lowest: int


class Chart:
    """The chart of stacks. The room must have played at least one hand."""

    def __init__(self, stacks: Sequence[Stacks]) -> None:
        self.stacks = [each for each in stacks if any(each.after)]
        self.hands = len(stacks[0].after) - 1
        highest = max(chips or 0 for each in self.stacks for chips in each.after)
        self.scale = Scale(highest)
        self.left, self.right, self.levels = self.scale.label_width, RIGHT, self.scale.levels
        ticks = range(0, self.hands + 1, round_step(self.hands, MOST_TICKS))
        self.ticks = [(number, self._x(number)) for number in ticks]
        self.panels = [self._panel(each) for each in self.stacks]

    @property
    def rows(self) -> list[tuple[int, list[int | None]]]:
        """The rows of the table that goes with the chart: the stacks after some hands, and after
        the last.
        """
        numbers = [*range(0, self.hands, round_step(self.hands, MOST_ROWS)), self.hands]
        return [(number, [each.after[number] for each in self.stacks]) for number in numbers]

    def _panel(self, stacks: Stacks) -> Panel:
        known = [chips for chips in stacks.after if chips is not None]
        path = "".join(self._path(self._thinned(run)) for run in _runs(stacks.after))
        marks = [(self._x(n), self.scale.y(stacks.after[n] or 0)) for n in stacks.purchases]
        return Panel(stacks.member, path, marks, max(known), min(known))

    def _path(self, points: list[Point]) -> str:
        """An SVG path. It ends with a zero-length step, so that a single point is drawn too."""
        return (
            "M" + " ".join(f"{self._x(n):g},{self.scale.y(chips):g}" for n, chips in points) + "h0"
        )

    def _thinned(self, run: list[Point]) -> list[Point]:
        size = ceil(self.hands / MOST_COLUMNS)
        kept = {run[0], run[-1]}
        for start in range(0, len(run), size):
            few = run[start : start + size]
            kept |= {min(few, key=itemgetter(1)), max(few, key=itemgetter(1))}
        return sorted(kept)

    def _x(self, number: int) -> float:
        return round(self.left + (RIGHT - self.left) * number / self.hands, 1)


def _runs(after: Sequence[int | None]) -> Iterator[list[Point]]:
    """Split a player's stacks into one run of points for each stay at the table."""
    for is_away, run in groupby(enumerate(after), lambda point: point[1] is None):
        if not is_away:
            yield [(number, chips or 0) for number, chips in run]
