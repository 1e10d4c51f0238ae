"""How one hand stands in each suit, by tables that are worked out once.

Only the order of the unplayed cards matters, and whose they are. That is a suit's *shape*: a 1,
and then a bit for each such card from the lowest up, which is set if the card is in the hand.
"""

from functools import cache

import numpy as np

from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.masks import SUIT_SIZE, SUITS

STARTS = np.arange(len(SUITS))[:, None] * SUIT_SIZE
ONE_SUIT = (1 << SUIT_SIZE) - 1
FIGURES = 10


def describe(mine: Masks, theirs: Masks) -> Floats:
    """`FIGURES` numbers for each suit of each hand."""
    ternary, shapes, figures = _tables()
    digits = ternary.take(mine >> STARTS & ONE_SUIT) + 2 * ternary.take(theirs >> STARTS & ONE_SUIT)
    return figures.take(shapes.take(digits).T, axis=0)


@cache
def _tables() -> tuple[Integers, Integers, Floats]:
    """A suit has a digit in base three for each card, which is gone, mine or theirs."""
    ternary, shapes = np.zeros(1, np.int64), np.ones(1, np.int16)
    for rank in range(SUIT_SIZE):
        ternary = np.concatenate([ternary, ternary + 3**rank])
        shapes = np.concatenate([shapes, 2 * shapes + 1, 2 * shapes])
    return ternary, shapes, _figures(np.arange(2 << SUIT_SIZE)[:, None])


def _figures(shapes: Integers) -> Floats:
    shifted = shapes >> np.arange(SUIT_SIZE)[::-1]
    mine, theirs = (shifted > 1) & (shifted & 1 == 1), (shifted > 1) & (shifted & 1 == 0)
    length, out = mine.sum(axis=1), theirs.sum(axis=1)
    under, nth = theirs.cumsum(axis=1), mine.cumsum(axis=1)
    heights = mine * (under + 0.5) / (out[:, None] + 0.5)
    winners = (mine & (under == out[:, None])).sum(axis=1)
    figures = [
        length / 3,
        out / 6,
        length == 0,
        *((heights * (nth == n)).sum(axis=1) for n in (1, 2, 3)),
        heights.max(axis=1),
        winners / 2,
        # The tricks that the hand would lose if it led the suit, and those that it can't duck.
        (length - winners) * (2 * winners <= out) / 3,
        (mine * np.clip(under - 2 * (nth - 1), 0, 3)).sum(axis=1) / 6,
    ]
    return np.stack(figures, axis=1).astype(np.float32)
