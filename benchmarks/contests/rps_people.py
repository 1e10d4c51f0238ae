"""Simulated people. docs/bots.md gives the sources of their habits.

These figures are separate from the expert's own, so that tuning it can't change the benchmark.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from games.rps.state import Sign
from games.rps.view import View

SIGNS = tuple(Sign)
LIKENESS = 10
"""How closely individuals keep to the average: a share of a third varies by about 14 points."""


class Person(NamedTuple):
    """The odds of rock, paper and scissors at first, and then of staying, stepping up and down."""

    opening: Sequence[float]
    after_win: Sequence[float]
    after_loss: Sequence[float]
    after_tie: Sequence[float]

    def throw(self, view: View, rng: Random) -> Sign:
        assert view.seat is not None
        if not view.played:
            return rng.choices(SIGNS, self.opening)[0]
        last = view.played[-1]
        odds = {view.seat: self.after_win, None: self.after_tie}.get(last.winner, self.after_loss)
        own = last.choices[view.seat]
        return rng.choices([own, own.beaten_by, own.beaten_by.beaten_by], odds)[0]


EVEN = (1, 1, 1)
AVERAGE = Person((66, 39, 14), (36, 31, 33), (22, 36, 42), (26, 43, 31))


def individual(rng: Random) -> Person:
    """A person with random habits, from a Dirichlet distribution whose mean is the average
    person."""
    return Person(
        *([rng.gammavariate(LIKENESS * each / sum(odds), 1) for each in odds] for odds in AVERAGE)
    )


def contrary(rng: Random) -> Person:
    """A person whose habits are rotated, so that the best answer to the average person is the
    worst.
    """
    return Person(*((second, third, first) for first, second, third in AVERAGE))


CROWDS: dict[str, Callable[[Random], Person]] = {
    "studied": lambda rng: AVERAGE,
    "even_opening": lambda rng: AVERAGE._replace(opening=EVEN),
    "individual": individual,
    "contrary": contrary,
    "random": lambda rng: Person(EVEN, EVEN, EVEN, EVEN),
}
