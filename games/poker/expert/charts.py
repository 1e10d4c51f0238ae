"""The first betting round: pushing or folding with a short stack, and otherwise the book."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import accumulate
from math import log
from typing import NamedTuple

import numpy as np

from games.poker.expert.betting_model import SHORT_STACK
from games.poker.solver import book
from games.poker.solver.arrays import Floats
from games.poker.solver.payoffs import Worth
from games.poker.solver.regrets import solve
from games.poker.solver.spots import FOLD, STAY, Choice, Spot
from games.poker.solver.trees import COMMITTING, Node, Tree, push_or_fold

PUSH_OR_FOLD_STEPS = 320
"""The iterations of a push-or-fold solve, multiplied by the number of players."""
NEAR, ROUGHLY = 1.1, 1.45
"""The factor by which a raise may differ from the book's and still count as the same. The first is
for two players, and the second for more."""
STACKS_NEAR = 1.3
RARE = 0.03
"""Moves that are rarer than this are dropped, being mostly noise from the first iterations."""


class Source(Enum):
    BOOK, PUSH_OR_FOLD, TABLE = range(3)


class Solution(NamedTuple):
    """A solved tree, and the node in it that corresponds to the real situation."""

    node: Node
    strategy: Floats
    source: Source = Source.TABLE

    def chances(self) -> Floats:
        """The probability of each of the node's choices, for each group of hands."""
        found = self.strategy[self.node.rows]
        found = np.where(found < RARE, 0, found)
        shares: Floats = found / found.sum(axis=0)
        return shares

    def real_choices(self, spot: Spot) -> list[Choice]:
        """The node's choices, scaled to the real stacks and pot."""
        if spot == self.node.spot:
            return self.node.choices
        return [self._translate(spot, choice) for choice in self.node.choices]

    def matching(self, spot: Spot, real: Choice) -> Choice | None:
        """The node's choice that corresponds to a real one, if any is near enough."""
        own = self.node.spot
        if real in (FOLD, STAY):
            return real if real in self.node.choices else None
        for choice in self.node.choices:
            if choice > STAY and (choice == own.most) == (real >= spot.most):
                off = abs(log((1 + 2 * spot.size(real)) / (1 + 2 * own.size(choice))))
                if off < log(NEAR if len(spot.live) == 2 else ROUGHLY):
                    return choice
        return None

    def after(self, choice: Choice | None) -> "Solution | None":
        child = None if choice is None else self.node.children.get(choice)
        return self._replace(node=child) if child else None

    def _translate(self, spot: Spot, choice: Choice) -> Choice:
        if choice in (FOLD, STAY):
            return choice
        if spot.most <= spot.current:
            return STAY
        total = spot.raise_by(self.node.spot.size(choice))
        is_all_in = choice == self.node.spot.most or total > COMMITTING * spot.most
        return spot.most if is_all_in else total


def look_up(variant: str, start: Spot, choices: Sequence[Choice], worth: Worth) -> Solution | None:
    """The solution for whoever is on turn after these choices, or None if the charts don't cover
    it.
    """
    spots = list(accumulate(choices, Spot.after, initial=start))
    folds = next((n for n, choice in enumerate(choices) if choice != FOLD), len(choices))
    opening = spots[folds]
    if len(opening.live) > 2 and not all(opening.stacks[seat] for seat in opening.live):
        return None
    entered = {spot.seat for spot, choice in zip(spots, choices, strict=False) if choice != FOLD}
    if len(entered | {spots[-1].seat}) > 2:
        return None
    found: Solution | None
    if _is_short(opening):
        found = _pushing_or_folding(variant, opening, worth)
    else:
        found = _open_book(variant, start, opening, spots[-1], entered)
    playing: set[int] = set()
    for spot, choice in zip(spots[folds:], choices[folds:], strict=False):
        if found and (len(playing) < 2 or spot.seat in playing):
            found = found.after(found.matching(spot, choice))
        playing |= {spot.seat} if choice != FOLD else set()
    return found


def _is_short(opening: Spot) -> bool:
    """Whether the opener is short-stacked. Antes make a stack shallower, as bigger blinds would."""
    antes = opening.paid[opening.seat] - opening.bets[opening.seat]
    return (opening.most + antes) * sum(opening.bets) <= SHORT_STACK * opening.blind * opening.pot


@lru_cache(maxsize=64)
def _pushing_or_folding(variant: str, opening: Spot, worth: Worth) -> Solution:
    """Solve push-or-fold now, since it depends on every stack, the antes and the places."""
    tree, groups = Tree(opening, push_or_fold), book.starting_groups(variant)
    ranges = dict.fromkeys(tree.seats, groups.weigh(np.ones(len(groups.of_hand))))
    strategy = solve(tree, groups, ranges, PUSH_OR_FOLD_STEPS // len(tree.seats), worth)
    return Solution(tree.root, strategy, Source.PUSH_OR_FOLD)


def _open_book(
    variant: str, start: Spot, opening: Spot, now: Spot, entered: set[int]
) -> Solution | None:
    """The book's node for the opener's turn, on the page that fits the stacks of those in the
    hand."""
    rivals = entered - {now.seat} or set(now.live) - {now.seat}
    stacks = [stack + bet for stack, bet in zip(start.stacks, start.bets, strict=True)]
    depth = min(stacks[now.seat], max(stacks[seat] for seat in rivals)) / start.blind
    antes = (start.pot - sum(start.bets)) / start.blind
    page = book.Page.nearest(variant, len(start.live), max(depth, 1), antes)
    if len(now.live) == 2 and abs(log(max(depth, 1) / page.stack)) > log(STACKS_NEAR):
        return None
    node = book.tree(page).root
    while len(node.spot.live) > len(opening.live):
        node = node.children[FOLD]
    return Solution(node, book.strategy(page), Source.BOOK)
