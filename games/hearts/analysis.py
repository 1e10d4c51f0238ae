"""One search of one position. Hints, reviews and puzzles all read it, and so they agree."""

from functools import cached_property
from math import sqrt
from random import Random
from typing import NamedTuple

from games.engine.cards import Cards, write_cards
from games.hearts.expert.arrays import Floats, Integers
from games.hearts.expert.batch import against_the_table
from games.hearts.expert.choices import choice
from games.hearts.expert.layouts import Layouts
from games.hearts.expert.masks import Mask, mask_of
from games.hearts.expert.ranking import ranked
from games.hearts.scoring import MOON_POINTS
from games.hearts.state import plays_of
from games.hearts.view import View

SAMPLES = 400
CLEAR_GAP = 3
"""In standard errors. With two, luck alone would put a false mistake into most matches."""
SMALLEST_MISTAKE = 0.5
"""In points. The play-outs' picture of other players is too rough to be trusted on less."""
MOON_SWING = 0.1
"""A move is said to be about the moon if it changes the chance of one by this much."""
AIMED_AT_THE_MOON = 0.3
"""So is a move that shoots the moon this often, even if the next best does too."""


class Verdict(NamedTuple):
    """On a move, beside the best one."""

    cost: float = 0.0
    error: float = 0.0
    is_mistake: bool = False


def position_seed(view: View) -> str:
    """The same in any match that reaches this position, such as a practice copy of it."""
    played = (play.card for play in plays_of(view.tricks, view.trick))
    return f"{write_cards(view.hand)} / {write_cards(played)}"


class Analysis:
    """The best move, and what any other costs beside it.

    Moves are compared on fresh samples, since those that chose the best one flatter it. Every move
    meets the same samples, so its verdict doesn't depend on which others were asked about.
    """

    def __init__(self, view: View, rng: Random, effort: int = 1) -> None:
        self.view, self._effort = view, effort
        self._choice = choice(view, rng)
        self._endings: dict[Mask, Integers] = {}
        self.best, *rest = ranked(self._choice, effort)
        self.runner_up = rest[0] if rest else None
        """The next best move, unless all are alike."""
        if self.runner_up and self._compare(self.best, self.runner_up).is_mistake:
            self.best, self.runner_up = self.runner_up, self.best

    @cached_property
    def shoots(self) -> bool:
        """Whether the best move is a try at the moon."""
        seat = self._choice.seat
        own, otherwise = self.moons(self.best, seat), self.moons(self.runner_up or self.best, seat)
        swing = own - otherwise
        return swing >= MOON_SWING or (own >= AIMED_AT_THE_MOON and swing > -MOON_SWING)

    def move_of(self, cards: Cards) -> Mask:
        """Cards that touch, with none still out between them, are the same move."""
        return self._choice.equivalent(mask_of(cards))

    def is_best(self, cards: Cards) -> bool:
        return self.move_of(cards) == self.best

    def verdict(self, cards: Cards) -> Verdict:
        if self.is_best(cards):
            return Verdict()
        return self._compare(self.move_of(cards), self.best)

    def is_for_the_match(self, other: Mask) -> bool:
        """Whether the best move clearly costs more points than that one, and yet is the better."""
        cost, error = self._mean(self._points(self.best) - self._points(other))
        gain, doubt = self._mean(self._costs(other) - self._costs(self.best))
        return cost > CLEAR_GAP * error and gain > CLEAR_GAP * doubt

    def moons(self, move: Mask, seat: int) -> float:
        """The share of the play-outs in which that seat shot the moon."""
        scores = self._played(move)
        return float(self._layouts.chances @ ((scores.sum(0) > MOON_POINTS) & (scores[seat] <= 0)))

    @cached_property
    def _layouts(self) -> Layouts:
        if self._choice.is_solvable():
            return self._choice.dealer.every()
        return self._choice.sample(self._effort * SAMPLES)

    def _played(self, move: Mask) -> Integers:
        if move not in self._endings:
            self._endings[move] = self._choice.endings([move], self._layouts)[:, 0]
        return self._endings[move]

    def _costs(self, move: Mask) -> Floats:
        return self._choice.costs(self._played(move))

    def _points(self, move: Mask) -> Floats:
        points: Floats = against_the_table(self._played(move))[self._choice.seat]
        return points

    def _compare(self, mine: Mask, best: Mask) -> Verdict:
        cost, error = self._mean(self._points(mine) - self._points(best))
        # Points that were given up for the sake of the match were well spent.
        harm, doubt = self._mean(self._costs(mine) - self._costs(best))
        is_clear = cost > CLEAR_GAP * error and harm > CLEAR_GAP * doubt
        return Verdict(round(cost, 2), round(error, 2), is_clear and cost >= SMALLEST_MISTAKE)

    def _mean(self, gaps: Floats) -> tuple[float, float]:
        """With its standard error. There is none if every layout was played."""
        error = 0.0 if self._layouts.is_complete else float(gaps.std(ddof=1)) / sqrt(len(gaps))
        return round(float(self._layouts.chances @ gaps), 6), error
