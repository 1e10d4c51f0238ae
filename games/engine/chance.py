"""The random numbers behind a deal, which anyone can reproduce once they know the seed."""

import hashlib
import hmac
from collections.abc import Sequence
from itertools import count
from random import Random

BITS = 256


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def drawn_seat(rng: Random, seats: Sequence[int]) -> int:
    """Pick a seat with exactly one random number, as docs/deals.md promises.

    `Random.choice` won't do, because it may use several.
    """
    return seats[rng.getrandbits(BITS) % len(seats)]


class DealersChance(Random):
    """A generator whose nth number is HMAC-SHA256 of "values:round:n", keyed with the seed."""

    def __init__(self, seed: str, values: Sequence[str], round_number: int) -> None:
        self._key = seed.encode()
        self._texts = (f"{','.join(values)}:{round_number}:{draw}" for draw in count())

    def getrandbits(self, k: int) -> int:
        draw = hmac.digest(self._key, next(self._texts).encode(), "sha256")
        return int.from_bytes(draw) >> (BITS - k)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53
