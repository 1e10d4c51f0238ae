"""What is solved ahead of time, by `make_book`, and stored in `book.npz`."""

from functools import cache, lru_cache
from itertools import product
from math import log
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.solver.arrays import Floats
from games.poker.solver.groups import Groups
from games.poker.solver.spots import Spot
from games.poker.solver.trees import Tree, full_menu
from games.poker.variants import VARIANTS

PATH = Path(__file__).with_name("book.npz")
BLIND = 200
STACKS = (15, 22, 33, 50, 70, 100, 160)
"""The stacks that are solved, in big blinds."""
ANTES = {True: (0, 0.25, 0.8), False: (0, 0.8, 2.4)}
"""The totals of all players' antes that are solved, in big blinds. The key says whether it is
heads-up."""
STEPS = 50
"""A probability is stored as a whole number of 1/STEPS."""
MOST_ROUNDS = 2
"""The most rounds of later betting that are modelled. Each is played as if all of the cards had
already come."""


class Page(NamedTuple):
    """One table whose first betting round is solved."""

    variant: str
    is_heads_up: bool
    """If false, the table is full. A smaller table is treated as a full one at which the first few
    have folded."""
    stack: int
    antes: float

    @classmethod
    def nearest(cls, variant: str, seats: int, stack: float, antes: float) -> "Page":
        """The page that best fits a table.

        The stack and the total of the antes are in big blinds.
        """
        return cls(
            variant,
            seats == 2,
            min(STACKS, key=lambda each: abs(log(each / stack))),
            min(ANTES[seats == 2], key=lambda each: abs(each - antes)),
        )

    @classmethod
    def every(cls, variant: str) -> list["Page"]:
        return [
            cls(variant, is_heads_up, stack, antes)
            for is_heads_up in ANTES
            for stack, antes in product(STACKS, ANTES[is_heads_up])
        ]

    @property
    def name(self) -> str:
        return "-".join(map(str, self))


@lru_cache(maxsize=32)
def tree(page: Page) -> Tree:
    seats = 2 if page.is_heads_up else VARIANTS[page.variant].seats[-1]
    stacks, ante = [page.stack * BLIND] * seats, round(page.antes * BLIND / seats)
    return Tree(Spot.dealt(stacks, seats - 1, (BLIND // 2, BLIND), ante), full_menu)


@lru_cache(maxsize=32)
def strategy(page: Page) -> Floats:
    found: Floats = _read(page.name).astype(np.float32) / STEPS
    return found


@cache
def starting_groups(variant: str) -> Groups:
    of_hand, meetings, edges = (_read(f"{variant}-{field}") for field in Groups._fields)
    return Groups(of_hand.astype(np.intp), meetings.astype(np.float32), edges.astype(np.float32))


@cache
def later_edges(rounds: int) -> Floats:
    """The edge of each level of finished hand over each other, with this many betting rounds to
    come.
    """
    found: Floats = _read("later")[min(rounds, MOST_ROUNDS)].astype(np.float32)
    return found


def _read(name: str) -> NDArray[Any]:
    with np.load(PATH) as stored:
        found: NDArray[Any] = stored[name]
    return found
