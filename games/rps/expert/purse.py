"""How far to trust the forecasts, and when to throw at random instead."""

from collections.abc import Iterator
from itertools import count, repeat
from math import sqrt

ALLOWANCE = 0.8
"""Multiplied by the square root of the rounds played, this is about what luck alone wins or
loses."""
FULL_PURSE = 20
STAKE = 1.5
"""With less than this in the purse, some throws are left to chance."""
MOST_CARRIED = 1.2
"""The most that is carried into a new match. It is under `STAKE`, so the first two throws are never
certain."""


class Purse:
    """A budget for losses from trusting the forecasts. An opponent who exploits them empties it.

    It can't go below zero, so no opponent can expect a lead of more than the allowance.
    """

    def __init__(self) -> None:
        self.rounds = 0
        self.balance = 0.0
        self.ceilings: Iterator[float] = repeat(FULL_PURSE)

    @property
    def trust(self) -> float:
        return min(1, self.balance / STAKE)

    def start_match(self) -> None:
        """Limit how fast the purse fills, so that an opponent can't win its trust by giving one
        throw away.
        """
        carried = self.balance = min(self.balance, MOST_CARRIED)
        self.ceilings = (min(FULL_PURSE, max(carried, ALLOWANCE * played)) for played in count(1))

    def settle(self, gained: float) -> None:
        self.rounds += 1
        allowance = ALLOWANCE * (sqrt(self.rounds) - sqrt(self.rounds - 1))
        self.balance = min(next(self.ceilings), self.balance + self.trust * gained + allowance)
