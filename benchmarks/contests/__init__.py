"""One module for each game, with `GAMES` and `run(games, seed, jobs)`, and what they share."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from tqdm import tqdm

T = TypeVar("T")
R = TypeVar("R")


class Estimate(NamedTuple):
    mean: float
    error: float
    """The mean's standard error."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        return cls(fmean(samples), stdev(samples) / sqrt(len(samples)))

    def __str__(self) -> str:
        return f"{self.mean:.2f} ± {self.error:.2f}"


def play_all(play: Callable[[T], R], games: Sequence[T], label: str, jobs: int) -> list[R]:
    with ProcessPoolExecutor(jobs) as pool:
        return list(tqdm(pool.map(play, games), label, len(games), leave=False))
