"""Groups (buckets) of hands that are played alike, and what each group wins from each other."""

from typing import NamedTuple

import numpy as np

from games.poker.solver.arrays import Floats, Integers, heights

DEPTHS = (0, 0.5, 1.5, 4, 12)
"""The stack-to-pot ratios after a round for which edges are worked out."""
LEVELS = 42
"""How many strengths of a finished hand are told apart."""
KINDS = 3
"""While cards are to come, hands of one strength are split into this many kinds, by how much they
may change."""
UNEXPECTED = 0.1
"""The weight given to all hands, besides the two ranges, when groups are formed. It keeps a hand
that is in neither range from landing in too coarse a group."""


class Groups(NamedTuple):
    of_hand: Integers
    meetings: Floats
    """How likely two groups are to be dealt together, where 1 is as if they were independent."""
    edges: Floats
    """What the group that acts first wins beyond half of the pot, in half pots, times `meetings`.

    It has a matrix for each of the `DEPTHS`, which allows for the betting that is still to come.
    """

    def weigh(self, weights: Floats) -> Floats:
        """Turn a weight for each hand into a normalised weight for each group."""
        totals = np.bincount(self.of_hand, weights, len(self.meetings)) + 1e-9 * weights.sum()
        found: Floats = (totals / totals.sum()).astype(np.float32)
        return found

    def strengths(self) -> Floats:
        """A rough strength for each group, which is good enough to sort them."""
        is_held = np.bincount(self.of_hand, minlength=len(self.meetings)) > 0
        found: Floats = self.edges[0] @ is_held / (self.meetings @ is_held)
        return found


class Showdowns:
    """How hands rank on each run-out of the cards. It ignores that two hands may share a card."""

    def __init__(self, scores: Integers) -> None:
        """`scores` has a row for each run-out and a column for each hand.

        It is 0 where they share a card.
        """
        self.is_possible = scores > 0
        self.rows = np.arange(len(scores), dtype=np.int64)[:, None]
        self._ties = np.unique(scores + (self.rows << 32), return_inverse=True)[1].ravel()

    def standings(self, weights: Floats) -> Floats:
        """In each row, the share of a range that each hand beats. A tie counts as half."""
        spread = (weights + 1e-9) * self.is_possible
        tied = np.bincount(self._ties, (spread / spread.sum(axis=1, keepdims=True)).ravel())
        found: Floats = (tied.cumsum() - tied / 2)[self._ties].reshape(spread.shape) - self.rows
        return found

    def mean(self, figures: Floats) -> Floats:
        """The mean for each hand, over the run-outs that are possible with it."""
        met = self.is_possible.sum(axis=0).clip(1)
        found: Floats = (figures * self.is_possible).sum(axis=0) / met
        return found

    def count(self, of_hand: Integers, levels: Integers, weights: Floats, groups: int) -> Floats:
        """The weight of a range by group, row and level."""
        shape = groups, len(self.rows), LEVELS
        cells = (of_hand * len(self.rows) + self.rows) * LEVELS + levels
        found = np.bincount(cells.ravel(), (weights * self.is_possible).ravel(), np.prod(shape))
        return found.reshape(shape).astype(np.float32)


def level_of(standings: Floats, count: int = LEVELS) -> Integers:
    """Turn standings into levels. The levels are finer at the top, where big pots are decided."""
    squares = standings * standings
    stretched = count * standings * (0.6 + 0.4 * squares * squares)
    return stretched.astype(np.intp).clip(0, count - 1)


def group(showdowns: Showdowns, first: Floats, second: Floats, later: Floats) -> Groups:
    """Group the hands of two ranges, given in the order that they act.

    `later` has the edge of each level over each other, as from `book.later_edges`.
    """
    dealt = showdowns.is_possible.any(axis=0)
    anything = dealt / dealt.sum()
    first, second = (each / each.sum() + 1e-4 * anything for each in (first, second))
    both = first + second + 2 * UNEXPECTED * anything + 1e-12
    standings = showdowns.standings(both)
    levels = level_of(standings)
    of_hand = levels[0] if len(levels) == 1 else _by_prospects(showdowns, standings, both)
    first, second = (showdowns.count(of_hand, levels, each, LEVELS) for each in (first, second))
    return Groups(of_hand, np.ones((LEVELS, LEVELS), np.float32), edges(first, second, later))


def edges(first: Floats, second: Floats, later: Floats) -> Floats:
    """Each group's edge over each other, from the `Showdowns.count` of the two ranges."""
    groups = len(first)
    won = (first.reshape(-1, LEVELS) @ later).reshape(len(later), groups, -1)
    met = first.sum(axis=2) @ second.sum(axis=2).T
    found: Floats = won @ second.reshape(groups, -1).T / met.clip(1e-30)
    return found


def _by_prospects(showdowns: Showdowns, standings: Floats, weights: Floats) -> Integers:
    mean = showdowns.mean(standings)
    bands = level_of(heights(mean, weights), LEVELS // KINDS)
    spread = (showdowns.mean(standings * standings) - mean * mean).clip(0)
    widths = np.bincount(bands, weights / weights.sum())
    within = (heights(bands + spread, weights) - (widths.cumsum() - widths)[bands]) / widths[bands]
    found: Integers = bands * KINDS + (within * KINDS).astype(np.intp).clip(0, KINDS - 1)
    return found
