"""How good a hand is, and what it is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from games.engine.cards import Cards, Rank
from games.engine.translation import Text, pgettext_lazy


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
    def label(self) -> Text:
        return _KIND_LABELS[self]


class Strength(NamedTuple):
    """A hand's strength. The greater of two wins, and equal ones tie."""

    kind: Kind
    ranks: tuple[Rank, ...]
    """The ranks of the cards that count, the most significant first: 9 9 2 2 K, or 5 4 3 2 A."""

    @property
    def name(self) -> Text:
        second = next((rank for rank in self.ranks if rank is not self.ranks[0]), self.ranks[0])
        return _name(self.kind, self.ranks[0], second)

    def made_by(self, cards: Cards) -> Cards:
        """The cards, out of those that were ranked, that make up this hand."""
        left = list(cards)
        if self.kind in (Kind.FLUSH, Kind.STRAIGHT_FLUSH):
            suits = [card.suit for card in cards]
            left = [card for card in cards if card.suit is max(suits, key=suits.count)]
        return tuple(left.pop([card.rank for card in left].index(rank)) for rank in self.ranks)


@dataclass(frozen=True)
class Tiebreak:
    """The card that decided between two hands of the same name."""

    is_kicker: bool
    """Whether it was a kicker. A flush and a high-card hand have none, and are compared from the
    top."""
    place: int
    """Its position among the cards that count, where 1 is the most significant."""
    rank: Rank
    beaten: Rank | None
    """The rank that it beat, or None if the other hand has fewer cards."""

    @property
    def label(self) -> Text:
        """Completes "with a flush, ace high, and ..."."""
        if self.is_kicker or self.beaten is None:
            return _BETTER_KICKER
        return _HIGHER_CARD[self.place] % {"rank": self.rank.label, "beaten": self.beaten.label}


def tiebreak(best: Strength | None, others: Iterable[Strength | None]) -> Tiebreak | None:
    """How `best` beat the strongest hand below it. None if their names already say how."""
    if best is None:
        return None
    second = max((other for other in others if other and other < best), default=None)
    if second is None or second.name != best.name:
        return None
    return next(
        Tiebreak(best.kind not in (Kind.FLUSH, Kind.HIGH_CARD), place, rank, beaten)
        for place, (rank, beaten) in enumerate(zip_longest(best.ranks, second.ranks), 1)
        if rank is not beaten
    )


NO_PAIR = pgettext_lazy("poker hand", "no pair")
"""The name of a hand that can't win."""

_KIND_LABELS = {
    Kind.HIGH_CARD: pgettext_lazy("kind of poker hand", "high card"),
    Kind.PAIR: pgettext_lazy("kind of poker hand", "pair"),
    Kind.TWO_PAIRS: pgettext_lazy("kind of poker hand", "two pairs"),
    Kind.THREE_OF_A_KIND: pgettext_lazy("kind of poker hand", "three of a kind"),
    Kind.STRAIGHT: pgettext_lazy("kind of poker hand", "straight"),
    Kind.FLUSH: pgettext_lazy("kind of poker hand", "flush"),
    Kind.FULL_HOUSE: pgettext_lazy("kind of poker hand", "full house"),
    Kind.FOUR_OF_A_KIND: pgettext_lazy("kind of poker hand", "four of a kind"),
    Kind.STRAIGHT_FLUSH: pgettext_lazy("kind of poker hand", "straight flush"),
}
_NAMES = {
    Kind.HIGH_CARD: pgettext_lazy("poker hand", "%(rank)s high"),
    Kind.PAIR: pgettext_lazy("poker hand", "a pair of %(ranks)s"),
    Kind.TWO_PAIRS: pgettext_lazy("poker hand", "two pairs, %(ranks)s and %(others)s"),
    Kind.THREE_OF_A_KIND: pgettext_lazy("poker hand", "three %(ranks)s"),
    Kind.STRAIGHT: pgettext_lazy("poker hand", "a straight, %(rank)s high"),
    Kind.FLUSH: pgettext_lazy("poker hand", "a flush, %(rank)s high"),
    Kind.FULL_HOUSE: pgettext_lazy("poker hand", "a full house, %(ranks)s over %(others)s"),
    Kind.FOUR_OF_A_KIND: pgettext_lazy("poker hand", "four %(ranks)s"),
    Kind.STRAIGHT_FLUSH: pgettext_lazy("poker hand", "a straight flush, %(rank)s high"),
}
_BETTER_KICKER = pgettext_lazy("tiebreak", "the better kicker")
_HIGHER_CARD = {
    2: pgettext_lazy("tiebreak", "the higher second card (%(rank)s against %(beaten)s)"),
    3: pgettext_lazy("tiebreak", "the higher third card (%(rank)s against %(beaten)s)"),
    4: pgettext_lazy("tiebreak", "the higher fourth card (%(rank)s against %(beaten)s)"),
    5: pgettext_lazy("tiebreak", "the higher fifth card (%(rank)s against %(beaten)s)"),
}
_PLURALS = {
    Rank.TWO: pgettext_lazy("cards of a rank", "twos"),
    Rank.THREE: pgettext_lazy("cards of a rank", "threes"),
    Rank.FOUR: pgettext_lazy("cards of a rank", "fours"),
    Rank.FIVE: pgettext_lazy("cards of a rank", "fives"),
    Rank.SIX: pgettext_lazy("cards of a rank", "sixes"),
    Rank.SEVEN: pgettext_lazy("cards of a rank", "sevens"),
    Rank.EIGHT: pgettext_lazy("cards of a rank", "eights"),
    Rank.NINE: pgettext_lazy("cards of a rank", "nines"),
    Rank.TEN: pgettext_lazy("cards of a rank", "tens"),
    Rank.JACK: pgettext_lazy("cards of a rank", "jacks"),
    Rank.QUEEN: pgettext_lazy("cards of a rank", "queens"),
    Rank.KING: pgettext_lazy("cards of a rank", "kings"),
    Rank.ACE: pgettext_lazy("cards of a rank", "aces"),
}


@cache
def _name(kind: Kind, first: Rank, second: Rank) -> Text:
    values = {"rank": first.label, "ranks": _PLURALS[first], "others": _PLURALS[second]}
    return _NAMES[kind] % values
