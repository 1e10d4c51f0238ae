"""How far to trust the forecasts, and when to throw at random instead."""

from math import sqrt

ALLOWANCE = 0.8
"""Times the root of the rounds played: about what luck alone wins or loses."""
FULL_PURSE = 20
STAKE = 1.5
"""With less than this in the purse, some throws are left to chance."""


class Purse:
    """What may still be risked on forecasts. An opponent that reads them empties it.

    It can't go below empty, so no opponent can expect a lead of more than the allowance.
    """

    def __init__(self) -> None:
        self.rounds = 0
        self.balance = 0.0

    @property
    def trust(self) -> float:
        return min(1, self.balance / STAKE)

    def settle(self, gained: float) -> None:
        self.rounds += 1
        allowance = ALLOWANCE * (sqrt(self.rounds) - sqrt(self.rounds - 1))
        self.balance = min(FULL_PURSE, self.balance + self.trust * gained + allowance)
