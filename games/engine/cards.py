"""The 52 cards, and how they are read, written, sorted and shuffled."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from itertools import filterfalse
from random import Random

from games.engine.errors import Refused, quoted
from games.engine.translation import Text, listed, pgettext_lazy
from games.engine.translation import gettext_lazy as _


class Suit(StrEnum):
    """The suits are in the order that a hand is sorted, so that the colours alternate."""

    CLUBS = "c"
    DIAMONDS = "d"
    SPADES = "s"
    HEARTS = "h"

    @property
    def plural(self) -> Text:
        return _SUIT_PLURALS[self]

    @property
    def singular(self) -> Text:
        return _SUIT_SINGULARS[self]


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
        """The rank as it is printed in a card's corner."""
        return "10" if self is Rank.TEN else self.letter

    @property
    def label(self) -> Text:
        return _RANK_LABELS[self]


@dataclass(frozen=True, order=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank.letter + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def name(self) -> Text:
        return _CARD_NAMES[self]

    @property
    def definite_name(self) -> Text:
        """As in "the queen of spades". In many languages the article depends on the rank."""
        return _DEFINITE_NAMES[self.rank] % {"suit": self.suit.plural}


Cards = tuple[Card, ...]

DECK: Cards = tuple(sorted(Card(rank, suit) for rank in Rank for suit in Suit))

_SUIT_PLURALS = {
    Suit.CLUBS: pgettext_lazy("suit", "clubs"),
    Suit.DIAMONDS: pgettext_lazy("suit", "diamonds"),
    Suit.SPADES: pgettext_lazy("suit", "spades"),
    Suit.HEARTS: pgettext_lazy("suit", "hearts"),
}
_SUIT_SINGULARS = {
    Suit.CLUBS: pgettext_lazy("a card of a suit", "club"),
    Suit.DIAMONDS: pgettext_lazy("a card of a suit", "diamond"),
    Suit.SPADES: pgettext_lazy("a card of a suit", "spade"),
    Suit.HEARTS: pgettext_lazy("a card of a suit", "heart"),
}
_RANK_LABELS = {
    Rank.TWO: pgettext_lazy("rank", "two"),
    Rank.THREE: pgettext_lazy("rank", "three"),
    Rank.FOUR: pgettext_lazy("rank", "four"),
    Rank.FIVE: pgettext_lazy("rank", "five"),
    Rank.SIX: pgettext_lazy("rank", "six"),
    Rank.SEVEN: pgettext_lazy("rank", "seven"),
    Rank.EIGHT: pgettext_lazy("rank", "eight"),
    Rank.NINE: pgettext_lazy("rank", "nine"),
    Rank.TEN: pgettext_lazy("rank", "ten"),
    Rank.JACK: pgettext_lazy("rank", "jack"),
    Rank.QUEEN: pgettext_lazy("rank", "queen"),
    Rank.KING: pgettext_lazy("rank", "king"),
    Rank.ACE: pgettext_lazy("rank", "ace"),
}
_CARD_NAMES = {
    card: _("%(rank)s of %(suit)s") % {"rank": card.rank.label, "suit": card.suit.plural}
    for card in DECK
}
_DEFINITE_NAMES = {
    Rank.TWO: _("the two of %(suit)s"),
    Rank.THREE: _("the three of %(suit)s"),
    Rank.FOUR: _("the four of %(suit)s"),
    Rank.FIVE: _("the five of %(suit)s"),
    Rank.SIX: _("the six of %(suit)s"),
    Rank.SEVEN: _("the seven of %(suit)s"),
    Rank.EIGHT: _("the eight of %(suit)s"),
    Rank.NINE: _("the nine of %(suit)s"),
    Rank.TEN: _("the ten of %(suit)s"),
    Rank.JACK: _("the jack of %(suit)s"),
    Rank.QUEEN: _("the queen of %(suit)s"),
    Rank.KING: _("the king of %(suit)s"),
    Rank.ACE: _("the ace of %(suit)s"),
}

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
    """Normalise a typed card by removing its spaces, letter case and variation selector."""
    return text.strip().rstrip(_STYLES).lower() if isinstance(text, str) else ""


def read_card(text: object) -> Card:
    """Read "Th", "10H" or "10♥"."""
    try:
        return _SPELLINGS[spelling(text)]
    except KeyError:
        raise Refused(
            _("%(given)s is not a card. Write the rank and then the suit, like Qs or 10h."),
            code="not_a_card",
            given=quoted(text),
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
    return listed(card.definite_name for card in cards)


def repeated(cards: Iterable[Card]) -> Card | None:
    """The first card that appears twice, or None."""
    seen = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(filterfalse(set(gone).__contains__, cards))


def by_suit(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (_HELD_ORDER[card.suit], card.rank)))


def shuffled(rng: Random) -> Cards:
    """Sort the deck by a random 256-bit key for each card. docs/deals.md promises exactly this
    method.
    """
    return tuple(sorted(DECK, key=lambda card: rng.getrandbits(256)))
