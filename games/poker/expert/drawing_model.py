"""The expert's model of how a sensible player draws, and of the hands that result."""

from functools import cache, lru_cache
from random import Random

from games.engine.cards import Cards
from games.poker.discards import discards
from games.poker.expert.hand_ladders import HANDS_LISTED, starting_ladder
from games.poker.expert.packed_cards import Packed, deal, pack, scorer, unpack
from games.poker.variants import VARIANTS


@lru_cache(maxsize=4 * HANDS_LISTED)
def usual_draw(hand: Packed, variant: str) -> tuple[Packed, int]:
    """What most players keep of this hand, and how many cards they take."""
    gone = discards(unpack(hand), VARIANTS[variant].ranking)
    return hand - pack(gone), len(gone)


def best_cards(cards: Cards, count: int) -> Cards:
    """The best `count` cards to keep: matched ones first, and then high ones."""
    ranks = [card.rank for card in cards]
    return tuple(sorted(cards, key=lambda card: (ranks.count(card.rank), card))[::-1][:count])


@cache
def scores_after_draw(variant: str) -> list[int]:
    """The sorted scores of all hands after the usual draw."""
    rng, score = Random(0), scorer(VARIANTS[variant].ranking)
    draws = [(hand, *usual_draw(hand, variant)) for hand in starting_ladder(variant).hands]
    return sorted(score(kept + deal(count, hand, rng)) for hand, kept, count in draws)
