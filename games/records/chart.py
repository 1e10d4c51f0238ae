"""The geometry of a line chart of ratings over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor
from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 40, 314, 10, 126
STEPS = (10, 25, 50, 100, 200, 500, 1000)
MOST_GAPS = 4


@dataclass(frozen=True)
class Chart:
    points: list[tuple[float, float]]
    levels: list[tuple[int, float]]
    """The grid: each line's rating and height."""
    first: tuple[datetime, int]
    last: tuple[datetime, int]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def draw(ratings: Sequence[tuple[Any, ...]]) -> Chart:
    """Lay out a chart of two or more pairs of a time and a rating, spaced evenly.

    People play in bursts, which a true time axis would squeeze into vertical lines.
    """
    values: list[int] = [value for _, value in ratings]
    step = next(
        (each for each in STEPS if max(values) - min(values) <= each * MOST_GAPS), STEPS[-1]
    )
    low = step * floor(min(values) / step)
    high = max(step * ceil(max(values) / step), low + step)

    def height(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    stride = (RIGHT - LEFT) / (len(values) - 1)
    return Chart(
        points=[(round(LEFT + stride * n, 1), height(value)) for n, value in enumerate(values)],
        levels=[(level, height(level)) for level in range(low, high + 1, step)],
        first=ratings[0],
        last=ratings[-1],
    )
