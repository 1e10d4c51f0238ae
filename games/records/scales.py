"""The axes of the small charts that the features draw. Lengths are in units of a `viewBox`."""

from itertools import count
from math import ceil

TOP, BOTTOM = 8, 104
DIGIT = 7
"""The approximate width of one digit in a label."""
MOST_LEVELS = 4


class Scale:
    """A vertical axis, from zero up to a round number that is at least `highest`."""

    def __init__(self, highest: int) -> None:
        step = round_step(highest, MOST_LEVELS)
        self.top = step * ceil(highest / step)
        self.label_width = DIGIT * len(f"{self.top:,}") + DIGIT
        self.levels = [(value, self.y(value)) for value in range(0, self.top + 1, step)]
        """The grid: each line's value and height."""

    def y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / self.top, 1)


def round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers `span` in at most `most` steps."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
