"""What the expert remembers of a rival: how often they fold, stay and raise in each situation.

It needs no cards, so it holds nothing that the whole table didn't see.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from math import log
from typing import NamedTuple

import numpy as np

from games.poker.expert.betting_model import SHORT_STACK
from games.poker.facts import Acted, Action
from games.poker.solver.arrays import Floats
from games.poker.solver.spots import FOLD, STAY, Choice, Spot

HANDS_REMEMBERED = 60
OVERBET = 1.7
"""In pots. Overbets are counted apart, since a frequent small bettor may save them for great
hands."""
USUAL_SIZE = 0.7
"""In pots. A rival's rate of folding is assumed to be against a bet of this size."""
PRIOR = 5
"""A rival starts as if they had made this many moves of the usual kind in each situation."""
NOISE = 0.1
"""A rival whose moves differ from the usual by a smaller share than this has no habit."""
LEAST_TRUST, MOST_TRUST, TRUST_GROWS = 0.1, 0.7, 2.5
LEAST_OVERBETS = 0.02
"""Even a rival who has never overbet is expected to do so with their very best hands."""
BLUFFS = 0.3
"""The share of a habit's raises that are made with any hand."""


class Verb(IntEnum):
    FOLD, STAY, RAISE, OVERBET = range(4)

    @classmethod
    def of(cls, spot: Spot, choice: Choice) -> "Verb":
        if choice in (FOLD, STAY):
            return cls.FOLD if choice == FOLD else cls.STAY
        return cls.raising(spot.size(choice))

    @classmethod
    def raising(cls, size: float) -> "Verb":
        return cls.OVERBET if size > OVERBET else cls.RAISE


class Situation(NamedTuple):
    is_first_round: bool
    is_crowded: bool
    """Whether more than two players are still in."""
    pressure: int
    """0 with nothing to call, 1 facing the blind, 2 a first bet or raise, and 3 a later one."""

    @classmethod
    def at(cls, is_first_round: bool, players: int, raises: int, has_call: bool) -> "Situation":
        return cls(is_first_round, players > 2, min(3, raises + 1) if has_call else 0)

    @classmethod
    def of(cls, spot: Spot) -> "Situation":
        return cls.at(not spot.round, len(spot.live), spot.raises, spot.call > 0)


USUAL = {
    Situation(True, False, 0): (0, 0.65, 0.33, 0.02),
    Situation(True, False, 1): (0.2, 0.15, 0.64, 0.01),
    Situation(True, False, 2): (0.35, 0.48, 0.15, 0.02),
    Situation(True, False, 3): (0.5, 0.37, 0.1, 0.03),
    Situation(True, True, 0): (0, 0.8, 0.18, 0.02),
    Situation(True, True, 1): (0.7, 0.06, 0.23, 0.01),
    Situation(True, True, 2): (0.78, 0.13, 0.08, 0.01),
    Situation(True, True, 3): (0.85, 0.1, 0.03, 0.02),
    Situation(False, False, 0): (0, 0.62, 0.37, 0.01),
    Situation(False, False, 2): (0.42, 0.46, 0.11, 0.01),
    Situation(False, False, 3): (0.45, 0.44, 0.09, 0.02),
    Situation(False, True, 0): (0, 0.73, 0.26, 0.01),
    Situation(False, True, 2): (0.58, 0.34, 0.07, 0.01),
    Situation(False, True, 3): (0.65, 0.28, 0.05, 0.02),
}
"""Roughly the share of each `Verb` in a sound player's moves."""


class Habit(NamedTuple):
    shares: tuple[float, ...]
    """The share of the player's moves that are each `Verb`."""
    trust: float = LEAST_TRUST
    """The share of their moves that are assumed to follow this habit. The rest are assumed to be
    perfect."""

    def folds(self, size: float) -> float:
        """How often they fold to a bet of this size."""
        kept = 1 - self.shares[Verb.FOLD]
        return float(1 - kept ** (log(1 + size) / log(1 + USUAL_SIZE)))

    def chances(self, heights: Floats, size: float = USUAL_SIZE) -> Floats:
        """The probability of each `Verb`, for hands of these heights that face a bet of this
        size."""
        folds, (raises, overbets) = self.folds(size), self.shares[Verb.RAISE :]
        best = _top(heights, max(overbets, LEAST_OVERBETS))
        strong = np.maximum(best, _top(heights, overbets + (1 - BLUFFS) * raises))
        bluffs = BLUFFS * raises / max(1e-6, 1 - overbets - (1 - BLUFFS) * raises)
        passive = (1 - strong) * max(0, 1 - bluffs)
        stays = passive * _top(heights, 1 - folds / max(1e-6, 1 - bluffs))
        return np.array([passive - stays, stays, (1 - passive - best).clip(0), best])


Habits = tuple[tuple[Situation, Habit], ...]
"""One player's habits, in the situations where they differ from the usual."""


class Noticed(NamedTuple):
    seat: int
    situation: Situation
    verb: Verb


def habit_in(habits: Habits, situation: Situation) -> Habit:
    return dict(habits).get(situation) or Habit(USUAL[situation])


def noticed(spot: Spot, acts: Iterable[Acted]) -> Iterator[Noticed | None]:
    """Classify each action of a hand.

    Yield None where the stacks were too short to show a habit.
    """
    for act in acts:
        spot = spot if spot.queue else spot.next_round()
        choice = FOLD if act.kind is Action.FOLD else STAY
        if act.kind is Action.RAISE:
            choice = min(spot.bets[act.seat] + act.chips, spot.most)
        is_telling = spot.round or spot.most > SHORT_STACK * spot.blind
        yield Noticed(act.seat, Situation.of(spot), Verb.of(spot, choice)) if is_telling else None
        spot = spot.after(choice)


def habits_from(moves: Iterable[Noticed]) -> Habits:
    """Work out one player's habits from their moves."""
    tally, found = Counter((each.situation, each.verb) for each in moves), []
    for situation, usual in USUAL.items():
        counts = [tally[situation, verb] + PRIOR * usual[verb] for verb in Verb]
        shares = [count / sum(counts) for count in counts]
        oddness = sum(abs(own - share) for own, share in zip(shares, usual, strict=True)) / 2
        if oddness > NOISE:
            trust = min(MOST_TRUST, LEAST_TRUST + TRUST_GROWS * (oddness - NOISE))
            found.append((situation, Habit(tuple(shares), trust)))
    return tuple(found)


def _top(heights: Floats, share: float) -> Floats:
    """How far each hand counts as being in the top `share` of the range, with a soft boundary."""
    share = min(1, max(0, share))
    return ((heights - 1 + share) / (1e-3 + 1.2 * share * (1 - share)) + 0.5).clip(0, 1)
