"""The ways in which a betting round may go on, with only a few sizes of bet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.poker.solver.spots import FOLD, STAY, Choice, Spot

FIRST_SIZES = ((0.6,), (1.15,), (0.65,))
LATER_SIZES = ((0.35, 0.75, 1.4), (0.75,))
"""As fractions of the pot: for a round's first raise, its second, and so on. Later raises are
all-in."""
OVER_A_LIMP = 1.25
COMMITTING = 0.55
"""A raise of more than this share of the effective stack is made all-in instead."""
LARGEST_ALL_IN = 5
"""The largest all-in that is offered beside other sizes, in pots. It is doubled in the first
round."""
LAST_TO_CALL = 3
"""Only this many seats at the end may call a raise. Earlier ones would too often be squeezed
out."""

Menu = Callable[[Spot], list[Choice]]


def full_menu(spot: Spot) -> list[Choice]:
    sizes = LATER_SIZES if spot.round else FIRST_SIZES
    usual = sizes[spot.raises] if spot.raises < len(sizes) else ()
    if not (spot.round or spot.raises or spot.call):
        usual = (OVER_A_LIMP,)
    totals = [spot.raise_by(size) for size in usual]
    totals = [spot.most if total > COMMITTING * spot.most else total for total in totals]
    if not totals or spot.size(spot.most) <= LARGEST_ALL_IN * (1 if spot.round else 2):
        totals.append(spot.most)
    is_early = len(spot.live) > 2 and (not spot.raises or len(spot.queue) > LAST_TO_CALL)
    return _choices(spot, totals, may_stay=not is_early)


def push_or_fold(spot: Spot) -> list[Choice]:
    return _choices(spot, [] if spot.raises else [spot.most], may_stay=False)


def _choices(spot: Spot, totals: Iterable[int], may_stay: bool) -> list[Choice]:
    raises = sorted({total for total in totals if total > spot.current})
    stays = may_stay or not (raises and spot.call)
    return [FOLD] * bool(spot.call) + [STAY] * stays + raises


@dataclass(frozen=True, eq=False)
class Node:
    spot: Spot
    choices: list[Choice]
    rows: range
    """This node's rows in a strategy, which has one row for each choice in the tree."""
    previous: int
    """The row of this seat's last choice."""
    children: dict[Choice, "Node"]
    """The node that follows each choice. A choice that ends the round has none."""


class Ending(NamedTuple):
    spot: Spot
    pair: tuple[int, int]
    """The two who are left, or the winner and the last to fold."""
    rows: dict[int, int]
    """The row of each seat's last choice."""


class Tree:
    """The game tree of one betting round.

    Once two players have put chips in by choice, the others fold, so every pot is between two. The
    first rows stand for each seat having made no choice yet.
    """

    def __init__(self, spot: Spot, menu: Menu, extra: Choice | None = None) -> None:
        """`extra` is one more choice for the first to act."""
        self.seats = spot.live
        self.nodes: list[Node] = []
        self.endings: list[Ending] = []
        self.size = len(self.seats)
        self._menu = menu
        choices = sorted({*menu(spot), *([] if extra is None else [extra])})
        rows = {seat: row for row, seat in enumerate(self.seats)}
        self.root = self._grow(spot, choices, rows, frozenset())

    def _grow(
        self, spot: Spot, choices: list[Choice], rows: dict[int, int], entered: frozenset[int]
    ) -> Node:
        seat = spot.seat
        node = Node(spot, choices, range(self.size, self.size + len(choices)), rows[seat], {})
        self.nodes.append(node)
        self.size += len(choices)
        for choice, row in zip(choices, node.rows, strict=True):
            then, taken = spot.after(choice), rows | {seat: row}
            playing = entered if choice == FOLD else entered | {seat}
            while then.queue and len(playing) == 2 and then.seat not in playing:
                then = then.after(FOLD)
            if then.queue:
                node.children[choice] = self._grow(then, self._menu(then), taken, playing)
            else:
                first, second, *_ = (*then.live, seat)
                self.endings.append(Ending(then, (first, second), taken))
        return node
