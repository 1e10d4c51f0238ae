"""What people tend to throw, corrected by what this opponent has thrown, in any match."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from operator import mul

from games.rps.expert.circle import POINTS, gain


class Moment(Enum):
    """The situation before a throw, from the opponent's point of view."""

    OPENING = auto()
    AFTER_WIN = auto()
    AFTER_LOSS = auto()
    AFTER_TIE = auto()


def _mix(*counts: int) -> complex:
    return complex(sum(map(mul, counts, POINTS.values()))) / sum(counts)


Leanings = Mapping[Moment, complex]

OF_PEOPLE: Leanings = {
    # Rock, paper, scissors. docs/bots.md gives the sources.
    Moment.OPENING: _mix(66, 39, 14),
    # The same sign again, the one that beats it, the one that it beats.
    Moment.AFTER_WIN: _mix(36, 31, 33),
    Moment.AFTER_LOSS: _mix(22, 36, 42),
    Moment.AFTER_TIE: _mix(26, 43, 31),
}
OF_PROGRAMS: Leanings = dict.fromkeys(Moment, 0j)

LEANING_WEIGHT = 15
"""How many of the opponent's own throws count as much as the prior from the studies."""
FAVOURITE_WEIGHT = 150
"""The same, for the prior that they have no favourite sign."""


@dataclass(slots=True)
class Average:
    mix: complex
    weight: float

    def add(self, point: complex) -> None:
        self.weight += 1
        self.mix += (point - self.mix) / self.weight


class Tendencies:
    """A step is measured from the opponent's last sign, and an opening from rock."""

    def __init__(self, leanings: Leanings) -> None:
        self.steps = {moment: Average(mix, LEANING_WEIGHT) for moment, mix in leanings.items()}
        self.favourite = Average(0j, FAVOURITE_WEIGHT)
        self.start_match()

    def start_match(self) -> None:
        self.moment, self.origin = Moment.OPENING, 1 + 0j

    def see(self, mine: complex, theirs: complex) -> None:
        self.steps[self.moment].add(theirs / self.origin)
        if self.moment is not Moment.OPENING:
            self.favourite.add(theirs)
        after = {1: Moment.AFTER_WIN, -1: Moment.AFTER_LOSS, 0: Moment.AFTER_TIE}
        self.moment, self.origin = after[round(gain(theirs, mine))], theirs

    def forecast(self) -> complex:
        return self.steps[self.moment].mix * self.origin + self.favourite.mix
