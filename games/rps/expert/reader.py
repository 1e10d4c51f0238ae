"""Follows a match round by round, and chooses the next throw."""

from cmath import rect
from math import tau
from random import Random

from games.rps.state import Sign

POINTS = {sign: rect(1, tau * place / 3) for place, sign in enumerate(Sign)}


class Reader:
    def __init__(self) -> None:
        self.guesses = [1 + 0j, 0j, 0j]
        self.records = [0j, 0j, 0j]

    def see(self, mine: Sign, theirs: Sign) -> None:
        self.records = [
            0.95 * record + POINTS[theirs] * guess.conjugate()
            for record, guess in zip(self.records, self.guesses, strict=True)
        ]
        self.guesses = [1 + 0j, POINTS[mine], POINTS[theirs]]

    def choose(self, rng: Random) -> Sign:
        lean = sum(record * guess for record, guess in zip(self.records, self.guesses, strict=True))
        return max(Sign, key=lambda sign: ((POINTS[sign] * lean.conjugate()).imag, rng.random()))
