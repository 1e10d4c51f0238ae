"""Cards as integers that can be added up into a hand, so that its strength can be cached.

From its low bits up, a hand holds a count of each rank, a count of each suit, and a bit per card.
"""

from collections.abc import Callable, Iterable
from functools import cache
from random import Random

from games.engine.cards import DECK, Card, Cards, Rank, Suit
from games.poker.rankings import COUNTING_CARDS, Ranking
from games.poker.strength import Strength

Packed = int

_SUITS_AT = 3 * len(Rank)
_CARDS_AT = _SUITS_AT + 4 * len(Suit)
_RANK_COUNTS = (1 << _SUITS_AT) - 1
_ONE_SUIT = (1 << len(Rank)) - 1
# Adding 3 to a suit's count sets its top bit exactly when there are five or more of that suit.
_THREES, _EIGHTS = 0x3333 << _SUITS_AT, 0x8888 << _SUITS_AT
CARD_BITS = -1 << _CARDS_AT

_CODES = {
    Card(rank, suit): 1 << 3 * step
    | 1 << _SUITS_AT + 4 * place
    | 1 << _CARDS_AT + len(Rank) * place + step
    for step, rank in enumerate(Rank)
    for place, suit in enumerate(Suit)
}
_DECK = [(code, code & CARD_BITS) for code in _CODES.values()]


def pack(cards: Iterable[Card]) -> Packed:
    return sum(_CODES[card] for card in cards)


def unpack(hand: Packed) -> Cards:
    bits = hand & CARD_BITS
    return tuple(card for card in DECK if _CODES[card] & bits)


def suits(hand: Packed) -> tuple[int, int, int, int]:
    """The ranks held in each suit, as bits from the two up."""
    bits = hand >> _CARDS_AT
    return bits & _ONE_SUIT, bits >> 13 & _ONE_SUIT, bits >> 26 & _ONE_SUIT, bits >> 39


def deal(count: int, gone: Packed, rng: Random) -> Packed:
    """Random cards, none of which is among those that are gone."""
    cards = 0
    while count:
        code, bit = _DECK[int(rng.random() * 52)]
        if not bit & gone:
            cards, gone, count = cards + code, gone | bit, count - 1
    return cards


@cache
def scorer(ranking: Ranking) -> Callable[[Packed], int]:
    """A function that scores packed hands in the order of their strength.

    One that can't win scores 0.
    """

    @cache
    def by_ranks(counts: int) -> int:
        ranks = [rank for step, rank in enumerate(Rank) for _ in range(counts >> 3 * step & 7)]
        return _number(ranking.of_ranks(ranks))

    @cache
    def by_flush(suited: int) -> int:
        return _number(ranking.of(unpack(suited << _CARDS_AT)))

    flushes = _EIGHTS if ranking.uses_suits else 0

    def score(hand: Packed) -> int:
        if (hand + _THREES) & flushes:
            return by_flush(max(suits(hand), key=int.bit_count))
        return by_ranks(hand & _RANK_COUNTS)

    return score


def _number(strength: Strength | None) -> int:
    if not strength:
        return 0
    number = int(strength.kind)
    for rank in (*strength.ranks, *[0] * COUNTING_CARDS)[:COUNTING_CARDS]:
        number = number << 4 | rank
    return number
