"""Which cards to swap: those that leave the best chance against what the rivals will hold."""

from random import Random

from games.engine.cards import Cards, without
from games.poker.expert.ladders import best_cards, standing
from games.poker.expert.packed import deal, pack, scorer
from games.poker.expert.showdowns import opponents, play_out
from games.poker.facts import Swap
from games.poker.odds import discards
from games.poker.view import View

SAMPLES = 400
TRUST_IN_THE_USUAL = 0.03
"""Another draw must win this much more often than the usual one, or sampling noise would choose."""


def swap(view: View, rng: Random) -> Swap:
    cards, ranking = view.own.cards, view.variant.ranking
    showdowns = play_out(view, opponents(view), SAMPLES, rng)
    to_beat = sorted(max(showdown.scores) for showdown in showdowns)
    usual, score, own = discards(cards, ranking), scorer(ranking), pack(cards)

    def chance(gone: Cards) -> float:
        kept = own - pack(gone)
        scores = [score(kept + deal(len(gone), own, rng)) for _ in range(SAMPLES)]
        wins = sum(standing(each, to_beat) for each in scores) / SAMPLES
        return wins + TRUST_IN_THE_USUAL * (gone == usual)

    choices = [usual, *(without(cards, best_cards(cards, n)) for n in range(len(cards) + 1))]
    if ranking.uses_suits:
        choices += [(card,) for card in cards]
    return Swap(max(dict.fromkeys(choices), key=chance))
