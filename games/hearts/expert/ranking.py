"""Finding the best move with a fixed amount of work."""

from math import ceil

import numpy as np

from games.hearts.expert.choices import Choice
from games.hearts.expert.masks import Mask
from games.hearts.state import SEATS

CARDS_TO_PLAY = 42_000
"""In all the play-outs for one move."""
LEAST_EFFORT = 0.25
"""With less, the play-outs would be too few to correct the network, so its word is taken."""
FINALISTS = 2
FIRST_IMPRESSION = 40
"""In points. A move that the network picks 1/e as often starts with this much in its total."""
WORST_IMPRESSION = -6
"""The network knows nothing of the match's score, so no dislike of its is final."""


def ranked(choice: Choice, effort: float = 1) -> list[Mask]:
    """Best first. All moves meet the same layouts, and then the best few meet some more."""
    likings = choice.candidates()
    moves = sorted(likings, key=likings.__getitem__, reverse=True)
    if len(moves) == 1 or effort < LEAST_EFFORT:
        return moves
    if choice.is_solvable(effort):
        layouts = choice.dealer.every()
        costs = choice.costs(choice.endings(moves, layouts)) @ layouts.chances
        return [moves[each] for each in np.argsort(costs.round(6), kind="stable")]
    totals = {move: -FIRST_IMPRESSION * max(likings[move], WORST_IMPRESSION) for move in moves}
    heats = sorted({len(moves), FINALISTS}, reverse=True)
    play_outs = effort * CARDS_TO_PLAY / (SEATS * len(choice.view.hand)) / len(heats)
    for size in heats:
        rivals = moves[:size]
        endings = choice.endings(rivals, choice.sample(ceil(play_outs / size)))
        for move, cost in zip(rivals, choice.costs(endings).sum(axis=1), strict=True):
            totals[move] += cost
        moves[:size] = sorted(rivals, key=totals.__getitem__)
    return moves
