"""Ways to combine many guesses into one forecast, according to how well each has done.

A guess's record is a complex number. Its size says how strongly the guess is related to what the
opponent threw, and its angle says by what rotation the guess missed. So a guess that is always one
step behind is as useful as one that is right. That is how the expert second-guesses.
"""

from collections.abc import Sequence
from operator import mul


class Vote:
    """A weighted vote of the guesses.

    The higher its `keenness`, the more the best records dominate.
    """

    def __init__(self, records: Sequence[complex], memory: float, keenness: int) -> None:
        self.records = list(records)
        self.memory = memory
        self.keenness = keenness

    def learn(self, misses: Sequence[complex]) -> None:
        memory = self.memory
        self.records = [
            record * memory + miss for record, miss in zip(self.records, misses, strict=True)
        ]

    def forecast(self, guesses: Sequence[complex]) -> complex:
        sizes = list(map(abs, self.records))
        weights = [size**self.keenness for size in sizes]
        votes: complex = sum(map(mul, weights, map(mul, self.records, guesses)))
        total: float = sum(map(mul, weights, sizes))
        return votes / total if total else 0j


class Blend:
    """Adds guesses up by least squares, so it finds habits that take several to describe."""

    def __init__(self, voters: int, rate: float) -> None:
        self.weights = [0j] * voters
        self.rate = rate

    def learn(self, guesses: Sequence[complex], error: complex) -> None:
        step = error * self.rate
        self.weights = [
            weight + step * guess.conjugate()
            for weight, guess in zip(self.weights, guesses, strict=True)
        ]

    def forecast(self, guesses: Sequence[complex]) -> complex:
        return complex(sum(map(mul, self.weights, guesses)))


def misses(guesses: Sequence[complex], thrown: complex) -> list[complex]:
    """For each guess, the rotation that would have made it right."""
    return [thrown * guess.conjugate() for guess in guesses]
