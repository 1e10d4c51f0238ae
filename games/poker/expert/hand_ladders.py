"""Every hand that a player might hold, in the order that players rate them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from games.engine.cards import DECK, Cards, Rank, without
from games.poker.discards import discards
from games.poker.expert.packed_cards import CARD_BITS, Packed, deal, pack, scorer, suits, unpack
from games.poker.rankings import FULL, Ranking
from games.poker.variants import VARIANTS

HANDS_LISTED = 2500
"""Where there are too many hands to list, a fixed sample stands for them."""
WORTH_OF_AN_OUT = {3: 0.065, 4: 0.045, 5: 0.0}
"""For each size of board, how much of the way to the top of the ranking each out lifts a hand."""
FOUR_CARD_DRAW = (Rank.SIX, Rank.SIX, Rank.FOUR, Rank.THREE, Rank.TWO)
"""Before the draw, four cards to a flush or a straight are rated as equal to this hand."""

_HOLE_CARDS = [pack(cards) for cards in combinations(DECK, 2)]


class Ladder(NamedTuple):
    hands: Sequence[Packed]
    """The weakest first."""
    standings: Sequence[float]
    """For each, the share of all hands that it is ahead of."""


def standing(rating: float, ratings: Sequence[float]) -> float:
    """The share of the sorted `ratings` that this one beats. A tie counts as half."""
    return (bisect_left(ratings, rating) + bisect_right(ratings, rating)) / (2 * len(ratings))


def starting_standing(cards: Cards, variant: str) -> float:
    return standing(_rate_start(cards, variant), _starts(variant)[1])


@cache
def starting_ladder(variant: str) -> Ladder:
    hands, ratings = _starts(variant)
    return Ladder(hands, [standing(rating, ratings) for rating in ratings])


@lru_cache(maxsize=64)
def board_ladder(board: Cards) -> Ladder:
    """Rank all hole cards by the hand that they make with this board, and by their draws."""
    shared, score, worth = pack(board), scorer(FULL), WORTH_OF_AN_OUT[len(board)]
    taken = shared & CARD_BITS
    hands = [hand for hand in _HOLE_CARDS if not hand & taken]
    scores = [score(hand + shared) for hand in hands]
    ordered = sorted(scores)
    made = {each: standing(each, ordered) for each in set(scores)}
    ratings = [made[each] for each in scores]
    if worth:
        common = _outs(shared)
        ratings = [
            rating + max(0, 0.9 - rating) * min(1, worth * (_outs(hand + shared) - common))
            for hand, rating in zip(hands, ratings, strict=True)
        ]
    order = sorted(range(len(hands)), key=ratings.__getitem__)
    return Ladder([hands[index] for index in order], [ratings[index] for index in order])


@cache
def _starts(variant: str) -> tuple[list[Packed], list[float]]:
    size, rng = VARIANTS[variant].cards, Random(0)
    hands = _HOLE_CARDS if size == 2 else [deal(size, 0, rng) for _ in range(HANDS_LISTED)]
    rated = sorted((_rate_start(unpack(hand), variant), hand) for hand in hands)
    return [hand for _, hand in rated], [rating for rating, _ in rated]


def _rate_start(cards: Cards, variant: str) -> float:
    if VARIANTS[variant].board_cards:
        return _rate_hole_cards(cards)
    return _rate_before_draw(cards, VARIANTS[variant].ranking)


def _rate_hole_cards(cards: Cards) -> float:
    """Roughly the percentage won against any two cards, and more for hands that flop well."""
    low, high = sorted(cards)
    if low.rank is high.rank:
        return 51 + 2.4 * high.rank
    links = max(0, 4 - (high.rank - low.rank))
    return 20 + 2.2 * high.rank + 1.05 * low.rank + 0.6 * links + 4 * (low.suit is high.suit)


def _rate_before_draw(cards: Cards, ranking: Ranking) -> float:
    score = scorer(ranking)
    kept = without(cards, discards(cards, ranking))
    if len(kept) == len({card.rank for card in kept}) == 4:
        return score(pack(DECK[4 * (rank - 2) + n % 4] for n, rank in enumerate(FOUR_CARD_DRAW)))
    return score(pack(cards)) or max(cards).rank


def _outs(hand: Packed) -> int:
    """About how many cards would make a straight or a flush."""
    clubs, diamonds, spades, hearts = held = suits(hand)
    return _straight_outs(clubs | diamonds | spades | hearts) + 9 * (4 in map(int.bit_count, held))


@cache
def _straight_outs(ranks: int) -> int:
    ranks = ranks << 1 | ranks >> 12  # The ace is low as well.
    gaps = {0b11111 << low & ~ranks for low in range(10)}
    return 4 * sum(gap.bit_count() == 1 for gap in gaps)
