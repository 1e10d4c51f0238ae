"""How good a hand is, and what it is called."""

from enum import IntEnum
from typing import NamedTuple

from games.engine.cards import Cards, Rank


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Strength(NamedTuple):
    """The greater of two wins, and equal ones tie."""

    kind: Kind
    ranks: tuple[Rank, ...]
    """Of the cards that count, the weightiest first: 9 9 2 2 K, or 5 4 3 2 A."""

    @property
    def name(self) -> str:
        first, high = _plural(self.ranks[0]), self.ranks[0].name.lower()
        match self.kind:
            case Kind.HIGH_CARD:
                return f"{high} high"
            case Kind.PAIR:
                return f"a pair of {first}"
            case Kind.TWO_PAIRS:
                return f"two pairs, {first} and {_plural(self.ranks[2])}"
            case Kind.THREE_OF_A_KIND:
                return f"three {first}"
            case Kind.FULL_HOUSE:
                return f"a full house, {first} over {_plural(self.ranks[3])}"
            case Kind.FOUR_OF_A_KIND:
                return f"four {first}"
        return f"a {self.kind.label}, {high} high"

    def made_by(self, cards: Cards) -> Cards:
        """Which of the cards that were ranked are the ones that count."""
        left = list(cards)
        if self.kind in (Kind.FLUSH, Kind.STRAIGHT_FLUSH):
            suits = [card.suit for card in cards]
            left = [card for card in cards if card.suit is max(suits, key=suits.count)]
        return tuple(left.pop([card.rank for card in left].index(rank)) for rank in self.ranks)


def _plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank.name.lower()}s"
