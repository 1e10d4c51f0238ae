"""Which cards to swap: those that leave the best chance against what the rivals will hold."""

from math import sqrt
from random import Random

from games.engine.cards import Cards, without
from games.engine.effort import scaled
from games.poker.discards import discards
from games.poker.expert.drawing_model import best_cards
from games.poker.expert.hand_ladders import standing
from games.poker.expert.packed_cards import deal, pack, scorer
from games.poker.expert.showdowns import sample_showdowns
from games.poker.facts import Swap
from games.poker.stakes import opponents
from games.poker.view import View

SAMPLES = 400
TRUST_IN_THE_USUAL = 0.025
"""Another draw must beat the usual one by this much, or sampling noise would decide."""


def choose_swap(view: View, rng: Random, effort: float = 1.0) -> Swap:
    cards, ranking, rivals = view.own.cards, view.variant.ranking, opponents(view)
    samples = scaled(SAMPLES, effort)
    showdowns = sample_showdowns(view, rivals, samples, rng)
    to_beat = sorted(max(showdown.scores) for showdown in showdowns)
    usual, score, own = discards(cards, ranking), scorer(ranking), pack(cards)
    # With betting to come, an occasional sure winner is worth more than a frequent doubtful one.
    power = 2 if view.own.stack and any(view.players[seat].stack for seat in rivals) else 1

    def worth(gone: Cards) -> float:
        kept = own - pack(gone)
        scores = [score(kept + deal(len(gone), own, rng)) for _ in range(samples)]
        wins = sum(standing(each, to_beat) ** power for each in scores) / samples
        return wins + TRUST_IN_THE_USUAL / sqrt(effort) * (gone == usual)

    choices = [usual, *(without(cards, best_cards(cards, n)) for n in range(len(cards) + 1))]
    if ranking.uses_suits:
        choices += [(card,) for card in cards]
    return Swap(max(dict.fromkeys(choices), key=worth))
