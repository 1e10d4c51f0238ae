"""The geometry of the overview's bar charts. Each game has its own, so none needs a colour."""

from collections.abc import Sequence
from typing import NamedTuple

from games.hosting.overview.weeks import ALL_GAMES, Week
from games.records.scales import BOTTOM, Scale
from games.registry import GAMES

RIGHT, GAP = 274, 4
"""In the units of the chart's `viewBox`."""
WEEKS_FOR_A_LABEL = 3


class Bar(NamedTuple):
    week: Week
    value: int
    x: float
    y: float
    width: float
    height: float


class Panel(NamedTuple):
    title: str | None
    """The game's title, or None for all games."""
    bars: list[Bar]
    latest: int | None
    highest: int


class Chart:
    """A chart of one weekly figure, with a panel for each of these games on a shared scale."""

    def __init__(self, weeks: Sequence[Week], figure: str, game_keys: Sequence[str]) -> None:
        self.weeks, self.figure, self.keys = weeks, figure, game_keys
        highest = max(self._value(week, key) or 1 for week in weeks for key in game_keys)
        self.scale = Scale(highest)
        self.left, self.right, self.levels = self.scale.label_width, RIGHT, self.scale.levels
        self.stride = (RIGHT - self.left) / len(weeks)
        labelled = range(1, len(weeks), WEEKS_FOR_A_LABEL)
        self.ticks = [(weeks[n].monday, self._x(n + 0.5)) for n in labelled]
        self.panels = [self._panel(key) for key in game_keys]

    @property
    def rows(self) -> list[tuple[Week, list[int | None]]]:
        """The rows of the table that goes with the chart, newest first."""
        return [(week, [self._value(week, key) for key in self.keys]) for week in self.weeks[::-1]]

    def _panel(self, key: str) -> Panel:
        bars = []
        for n, week in enumerate(self.weeks):
            if value := self._value(week, key):
                y = min(
                    self.scale.y(value), BOTTOM - 1
                )  # Even the smallest value gets a visible bar.
                x, width = round(self._x(n) + GAP / 2, 1), round(self.stride - GAP, 1)
                bars.append(Bar(week, value, x, y, width, round(BOTTOM - y, 1)))
        title = None if key == ALL_GAMES else GAMES[key].title
        highest = max((bar.value for bar in bars), default=0)
        return Panel(title, bars, self._value(self.weeks[-1], key), highest)

    def _value(self, week: Week, key: str) -> int | None:
        return getattr(week.of(key), self.figure, None)

    def _x(self, weeks: float) -> float:
        return round(self.left + self.stride * weeks, 1)


def charts(weeks: Sequence[Week]) -> dict[str, Chart]:
    """The charts, keyed by figure. There are none until something has been played.

    The chart of hands is left out until a poker room has dealt one.
    """
    if not any(week.figures for week in weeks):
        return {}
    drawn = {each: Chart(weeks, each, [ALL_GAMES, *GAMES]) for each in ("players", "matches")}
    in_rooms = [key for key in GAMES if any(getattr(week.of(key), "hands", 0) for week in weeks)]
    return drawn | ({"hands": Chart(weeks, "hands", in_rooms)} if in_rooms else {})
