"""Solves the first betting round of every variant, and writes `book.npz`.

python -m games.poker.solver.make_book
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.poker.expert.drawing_model import usual_draw
from games.poker.expert.hand_ladders import starting_ladder
from games.poker.expert.packed_cards import deal, scorer
from games.poker.solver import book
from games.poker.solver.arrays import Floats, Integers
from games.poker.solver.groups import DEPTHS, LEVELS, Groups, Showdowns, edges, level_of
from games.poker.solver.hole_cards import HOLES, run_outs, scores
from games.poker.solver.payoffs import chips
from games.poker.solver.regrets import solve, stakes
from games.poker.solver.spots import Spot
from games.poker.solver.trees import Tree, full_menu
from games.poker.variants import VARIANTS

ITERATIONS = 400
ALL_IN_BOARDS, BOARDS, DRAWS = 40_000, 3000, 100
POT = 1000


def main() -> None:
    stored = dict(contents(Random(0)))
    np.savez_compressed(book.PATH, **stored)  # type: ignore[arg-type]
    print(f"Wrote {book.PATH.stat().st_size:,} bytes to {book.PATH}.")


def contents(rng: Random) -> Iterator[tuple[str, NDArray[Any]]]:
    later = later_edges()
    yield "later", np.array(later, np.float16)
    for key, variant in VARIANTS.items():
        found = (
            hole_groups(later[-1], rng) if variant.board_cards else draw_groups(key, later[1], rng)
        )
        kinds = np.uint8, np.float16, np.float16
        found = Groups(*(each.astype(kind) for each, kind in zip(found, kinds, strict=True)))
        yield from ((f"{key}-{field}", each) for field, each in found._asdict().items())
        groups = Groups(found.of_hand, *(each.astype(np.float32) for each in found[1:]))
        for page in book.Page.every(key):
            yield page.name, solve_page(page, groups)


def solve_page(page: book.Page, groups: Groups) -> Integers:
    tree, anything = book.tree(page), groups.weigh(np.ones(len(groups.of_hand)))
    strategy = solve(tree, groups, dict.fromkeys(tree.seats, anything), ITERATIONS)
    return (strategy * book.STEPS).round().astype(np.uint8)


def later_edges() -> list[Floats]:
    """The edges with 0, 1 and 2 rounds to come. With none, the higher level wins.

    Each earlier round is solved using the edges of the one after it.
    """
    levels = np.arange(LEVELS)
    found = [np.array([np.sign(levels[:, None] - levels)] * len(DEPTHS), np.float32)]
    of_hand, meetings = level_of(np.linspace(0, 1, 10_000)), np.ones_like(found[0][0])
    for _ in range(book.MOST_ROUNDS):
        groups = Groups(of_hand, meetings, found[-1])
        found.append(np.array([found[0][0], *(_round(groups, each) for each in DEPTHS[1:])]))
    return found


def _round(groups: Groups, depth: float) -> Floats:
    """The edges that come of one betting round between two players who may hold anything."""
    stack, anything = round(depth * POT), groups.weigh(np.ones(len(groups.of_hand)))
    spot = Spot((0, 1), (0, 1), (stack,) * 2, (0, 0), (POT // 2,) * 2, blind=1, round=1)
    tree = Tree(spot, full_menu)
    reach = solve(tree, groups, {0: anything, 1: anything}, ITERATIONS)
    for node in tree.nodes:
        reach[node.rows] *= reach[node.previous]
    matrices, won = np.concatenate([groups.meetings[None], groups.edges]), 0 * groups.meetings
    for ending in tree.endings:
        value = np.tensordot(stakes(ending, 0, chips), matrices, 1) - stack - POT / 2
        won += np.outer(reach[ending.rows[0]], reach[ending.rows[1]]) * value
    return won / (POT / 2)


def hole_groups(later: Floats, rng: Random) -> Groups:
    """The groups for Hold'em, which are the 169 kinds of hole cards."""
    of_hand, meetings, all_in = all_in_edges(ALL_IN_BOARDS, rng)
    showdowns = Showdowns(scores(run_outs((), BOARDS, rng)))
    found = _edges_among(showdowns, of_hand, later)
    return Groups(of_hand, meetings, meetings * (all_in + found - found[0]))


def all_in_edges(boards: int, rng: Random) -> tuple[Integers, Floats, Floats]:
    """The all-in edges, counted for each two pairs of hole cards so that shared cards are
    excluded."""
    (low, high), suits = HOLES.T // 4, HOLES.T % 4
    of_hand = np.where(suits[0] == suits[1], 13 * high + low, 13 * low + high)
    wins, met = np.zeros((2, len(HOLES), len(HOLES)), np.float32)
    for _ in range(boards // 250):
        found = scores(run_outs((), 250, rng))
        is_dealt, batch = (found > 0).astype(np.float32), np.zeros(wins.shape, np.uint8)
        for row in found:
            ranks = np.unique(row, return_inverse=True)[1].astype(np.int16)
            batch += ranks[:, None] > np.where(row, ranks, len(HOLES)).astype(np.int16)
        wins, met = wins + batch, met + is_dealt.T @ is_dealt
    are_apart = (HOLES[:, None, :, None] != HOLES[None, :, None, :]).all(axis=(2, 3))
    members = np.eye(13 * 13)[of_hand]
    pairs = members.T @ are_apart @ members
    meetings = pairs / np.outer(*[members.sum(axis=0)] * 2) / are_apart.mean()
    return of_hand, meetings, members.T @ ((wins - wins.T) / met * are_apart) @ members / pairs


def draw_groups(variant: str, later: Floats, rng: Random) -> Groups:
    """The groups for a draw game: hands by their strength before the draw, which is the usual
    one."""
    ladder, score = starting_ladder(variant), scorer(VARIANTS[variant].ranking)
    of_hand = np.unique(level_of(np.array(ladder.standings)), return_inverse=True)[1]
    draws = [(hand, *usual_draw(hand, variant)) for hand in ladder.hands]
    drawn = [
        [1 + score(kept + deal(count, hand, rng)) for hand, kept, count in draws]
        for _ in range(DRAWS)
    ]
    # Two players' draws are treated as independent, so all of them go in one row.
    showdowns = Showdowns(np.array(drawn).reshape(1, -1))
    found = _edges_among(showdowns, np.tile(of_hand, DRAWS), later)
    return Groups(of_hand, np.ones_like(found[0]), found)


def _edges_among(showdowns: Showdowns, of_hand: Integers, later: Floats) -> Floats:
    anything = np.ones(len(of_hand))
    levels = level_of(showdowns.standings(anything))
    counts = showdowns.count(of_hand, levels, anything, int(of_hand.max()) + 1)
    return edges(counts, counts, later)


if __name__ == "__main__":
    main()
