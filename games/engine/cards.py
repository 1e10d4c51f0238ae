"""The 52 cards, and how they are read, written, sorted and shuffled."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from random import Random

from games.engine.errors import Refused, quoted


class Suit(StrEnum):
    """In the order that a hand is held, so that the colours alternate."""

    CLUBS = "c"
    DIAMONDS = "d"
    SPADES = "s"
    HEARTS = "h"

    @property
    def plural(self) -> str:
        return self.name.lower()

    @property
    def singular(self) -> str:
        return self.plural.removesuffix("s")


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return "23456789TJQKA"[self - 2]

    @property
    def index(self) -> str:
        """As printed in a card's corner."""
        return "10" if self is Rank.TEN else self.letter


@dataclass(frozen=True, order=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank.letter + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def name(self) -> str:
        return f"{self.rank.name.lower()} of {self.suit.plural}"


Cards = tuple[Card, ...]

DECK: Cards = tuple(sorted(Card(rank, suit) for rank in Rank for suit in Suit))

_HELD_ORDER = {suit: place for place, suit in enumerate(Suit)}
_SYMBOLS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡"}
_STYLES = "\ufe0e\ufe0f"  # Phones add one after a suit symbol, to draw it as text or as an emoji.
_SPELLINGS = {
    (rank + suit).lower(): card
    for card in DECK
    for rank in (card.rank.letter, card.rank.index)
    for suit in card.suit + _SYMBOLS[card.suit]
}


def spelling(text: object) -> str:
    """What someone typed for a card, with everything that carries no meaning taken off."""
    return text.strip().rstrip(_STYLES).lower() if isinstance(text, str) else ""


def read_card(text: object) -> Card:
    """Read "Th", "10H" or "10♥"."""
    try:
        return _SPELLINGS[spelling(text)]
    except KeyError:
        raise Refused(
            f"{quoted(text)} is not a card. Write the rank and then the suit, like Qs or 10h."
        ) from None


def read_rank(text: object) -> Rank | None:
    """Read "T" or "10". Anything else, a whole card included, is None."""
    word = spelling(text).upper()
    return next((rank for rank in Rank if word in (rank.letter, rank.index)), None)


def read_cards(text: str) -> Cards:
    return tuple(map(read_card, text.split()))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def name_cards(cards: Iterable[Card]) -> str:
    """As in "the two of clubs and the queen of spades"."""
    *others, last = (f"the {card.name}" for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def repeated(cards: Iterable[Card]) -> Card | None:
    """The first card that is there twice."""
    seen = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone)


def by_suit(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (_HELD_ORDER[card.suit], card.rank)))


def shuffled(rng: Random) -> Cards:
    """Each card draws a lot, and the least comes first. docs/deals.md promises exactly this."""
    return tuple(sorted(DECK, key=lambda card: rng.getrandbits(256)))
