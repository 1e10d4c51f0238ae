"""The last tricks, played exactly: every line of one's own against every layout of the cards.

The seat is never given a look at the layout. Where it would have seen the same cards fall, it must
make the same choice, and it makes the one that is cheapest over all of those layouts together.
"""

from collections.abc import Callable

import numpy as np

from games.hearts.expert.arrays import Floats, Integers, each_bit
from games.hearts.expert.batch import Batch
from games.hearts.expert.policy import distinct, next_cards


def solve(
    batch: Batch, seat: int, seen: Integers, chances: Floats, costs: Callable[[Integers], Floats]
) -> Integers:
    """Each seat's score in each deal. Those that look alike to `seat` have one number in `seen`."""
    if batch.is_done:
        return batch.scores()
    offered = np.where(batch.seat == seat, distinct(batch), next_cards(batch))
    deals, cards, starts = each_bit(offered)
    lines, chances = batch.select(deals), chances[deals]
    lines.play(1 << cards)
    seen = np.unique_inverse(seen[deals] << 6 | cards).inverse_indices
    scores = solve(lines, seat, seen, chances, costs)
    if len(deals) == len(starts):
        return scores
    totals = np.bincount(seen, chances * costs(scores))
    return scores[:, np.lexsort((totals[seen], deals))[starts]]
