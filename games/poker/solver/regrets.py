"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019).

A strategy is an array with a row for each choice in the tree and a column for each group of hands.
Each step works on all of a seat's rows at once, because calling numpy costs more than its
arithmetic does.
"""

from collections.abc import Mapping

import numpy as np

from games.poker.solver.arrays import Floats
from games.poker.solver.groups import DEPTHS, Groups
from games.poker.solver.payoffs import Worth, chips
from games.poker.solver.trees import Ending, Tree

STRAY = 1e-3
"""The weight of a hand at a node that it never reaches, so that it still gets a sound move
there."""


def solve(
    tree: Tree,
    groups: Groups,
    ranges: Mapping[int, Floats],
    iterations: int,
    worth: Worth = chips,
    imposed: Floats | None = None,
) -> Floats:
    """Solve a tree.

    `imposed` is a part of the strategy that is fixed, and the rest adapts to it.
    """
    reach = np.zeros((tree.size, len(groups.meetings)), np.float32)
    imposed = np.zeros_like(reach) if imposed is None else imposed
    players = [_Player(tree, groups, seat, ranges[seat], worth, imposed) for seat in tree.seats]
    for player in players:
        player.play(reach, 0)
    for number in range(1, iterations + 1):
        for player in players:
            player.learn(reach, number)
            player.play(reach, number)
    strategy = np.ones_like(reach)
    for player in players:
        strategy[player.rows] = player.average()
    return strategy


def stakes(ending: Ending, seat: int, worth: Worth) -> list[float]:
    """What an ending is worth to one of its two players: a constant, then a factor for each
    edge."""
    spot, found = ending.spot, [0.0] * (1 + len(DEPTHS))
    stacks = list(spot.stacks)
    if len(spot.live) == 1:
        stacks[spot.live[0]] += spot.pot
        return [worth(stacks, seat), *found[1:]]
    short, deep = sorted(ending.pair, key=spot.paid.__getitem__)
    pot = sum(min(paid, spot.paid[short]) for paid in spot.paid)
    stacks[deep] += spot.pot - pot
    first, second = (
        worth([stack + pot * (each == winner) for each, stack in enumerate(stacks)], seat)
        for winner in ending.pair
    )
    depth = min(DEPTHS[-1], spot.stacks[short] / pot, spot.stacks[deep] / pot)
    above = next(place for place, each in enumerate(DEPTHS) if place and each >= depth)
    part = (depth - DEPTHS[above - 1]) / (DEPTHS[above] - DEPTHS[above - 1])
    found[0], swing = (first + second) / 2, (first - second) / 2
    found[above], found[above + 1] = swing * (1 - part), swing * part
    return found


class _Player:
    """One seat's rows of the strategy. The first row stands for its having made no choice yet."""

    def __init__(
        self, tree: Tree, groups: Groups, seat: int, weights: Floats, worth: Worth, imposed: Floats
    ) -> None:
        nodes = [node for node in tree.nodes if node.spot.seat == seat]
        rows = [tree.seats.index(seat), *(row for node in nodes for row in node.rows)]
        own = {row: place for place, row in enumerate(rows)}
        self.rows, self._weights = np.array(rows), weights
        self._previous = np.array([0, *(own[node.previous] for node in nodes for _ in node.rows)])
        firsts = np.array([0, *(node.rows[0] for node in nodes for _ in node.rows)])
        self._beside = (firsts[:, None] == firsts).astype(np.float32)
        self._below = np.eye(len(rows), dtype=np.float32)[:, self._previous]
        self._below[0, 0] = 0
        depths = [0]
        for previous in self._previous[1:]:
            depths.append(depths[previous] + 1)
        self._depth = max(depths)
        self._imposed = imposed[self.rows]
        self._freedom = 1 - self._beside @ self._imposed
        self._regrets, self._total = np.zeros((2, *self._imposed.shape), np.float32)
        self._read_endings(tree, groups, seat, worth, own)

    def _read_endings(
        self, tree: Tree, groups: Groups, seat: int, worth: Worth, own: Mapping[int, int]
    ) -> None:
        """Prepare the payoffs.

        They are relative to folding now, so endings without this seat are worth 0.
        """
        endings = [each for each in tree.endings if seat in each.pair]
        root, count = tree.root.spot, len(DEPTHS)
        folded = list(root.stacks)
        folded[next(each for each in root.queue[::-1] + root.live if each != seat)] += root.pot
        self._stakes = np.zeros((len(endings), 1 + 2 * count), np.float32)
        for row, ending in zip(self._stakes, endings, strict=True):
            sure, *swings = stakes(ending, seat, worth)
            start = 1 + count * ending.pair.index(seat)
            row[0], row[start : start + count] = sure - worth(folded, seat), swings
        is_used = self._stakes.any(axis=0)
        matrices = [groups.meetings[None], groups.edges.transpose(0, 2, 1), groups.edges]
        self._matrices = np.concatenate(matrices)[is_used].reshape(-1, len(groups.meetings))
        self._stakes = self._stakes[:, is_used, None] / (abs(self._stakes).max() or 1)
        self._rival = np.array([each.rows[sum(each.pair) - seat] for each in endings])
        self._others = np.array(
            [[row for at, row in each.rows.items() if at not in each.pair] for each in endings], int
        )
        self._gather = np.eye(len(own), dtype=np.float32)[:, [own[e.rows[seat]] for e in endings]]

    def play(self, reach: Floats, number: int) -> None:
        """Choose in proportion to regret, and note how much of the range then reaches each row."""
        wished = np.maximum(self._regrets, 1e-12)
        self._free = wished / (self._beside @ wished)
        self._strategy = reached = self._imposed + self._freedom * self._free
        for _ in range(self._depth - 1):
            reached = self._strategy * reached[self._previous]
        self._total += number**2 * (reached + STRAY * self._strategy)
        reach[self.rows] = reached * self._weights

    def learn(self, reach: Floats, number: int) -> None:
        rivals = reach[self._rival]
        if self._others.size:
            rivals *= reach.sum(axis=1)[self._others].prod(axis=1, keepdims=True)
        spread = (self._stakes * rivals[:, None]).reshape(len(rivals), -1)
        values = ended = self._gather @ (spread @ self._matrices)
        for _ in range(self._depth - 1):
            values = ended + self._below @ (self._strategy * values)
        regrets = self._regrets + values - self._beside @ (self._free * values)
        # Positive regrets fade ever more slowly, and negative ones are halved.
        self._regrets = np.maximum(regrets * (1 - 1 / (number**1.5 + 1)), regrets / 2)

    def average(self) -> Floats:
        found: Floats = self._total / (self._beside @ self._total)
        return found
