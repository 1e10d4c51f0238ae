"""The spread of a day's scores, as bands of points and as the bars that draw them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

BAND = 5
"""The width of a band, in points."""
FEWEST_BANDS = 10
BANDS_FOR_A_LABEL = 3
LEFT, WIDTH, BASE, HEIGHT, GAP = 10, 340, 128, 84, 2
"""In the units of the chart's `viewBox`."""


class Band(NamedTuple):
    least: int
    most: int
    players: int


class Bar(NamedTuple):
    band: Band
    is_own: bool
    x: float
    y: float
    width: float
    height: float
    middle: float


@dataclass(frozen=True)
class Spread:
    players: Mapping[int, int]
    """How many took each number of points."""
    own: int | None
    expert: int | None

    @property
    def bands(self) -> list[Band]:
        """The bands from zero up to at least the highest score, including the empty ones."""
        counts: Counter[int] = Counter()
        for points, players in self.players.items():
            counts[points // BAND] += players
        return [Band(n * BAND, (n + 1) * BAND - 1, counts[n]) for n in range(self._band_count)]

    @property
    def bars(self) -> list[Bar]:
        tallest = max(1, *(band.players for band in self.bands))
        width = round(WIDTH / self._band_count - GAP, 1)
        bars = []
        for band in self.bands:
            x, height = self._x(band.least), round(HEIGHT * band.players / tallest, 1)
            is_own = self.own is not None and band.least <= self.own <= band.most
            middle = round(x + width / 2, 1)
            bars.append(Bar(band, is_own, x, round(BASE - height, 1), width, height, middle))
        return bars

    @property
    def ticks(self) -> list[tuple[int, float]]:
        return [(band.least, self._x(band.least)) for band in self.bands[::2]]

    @property
    def own_x(self) -> float | None:
        return None if self.own is None else self._x(self.own + 0.5)

    @property
    def expert_x(self) -> float | None:
        return None if self.expert is None else self._x(self.expert + 0.5)

    @property
    def _band_count(self) -> int:
        marked = max(self.own or 0, self.expert or 0) // BAND + BANDS_FOR_A_LABEL
        return max(FEWEST_BANDS, marked + 1, max(self.players, default=0) // BAND + 1)

    def _x(self, points: float) -> float:
        return round(LEFT + WIDTH * points / (self._band_count * BAND), 1)
