"""Sets of cards as bits, since a play-out has to be quick. In a suit, higher cards are greater."""

from collections.abc import Iterable, Iterator

from games.engine.cards import DECK, Card, Cards, by_suit
from games.hearts.state import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, TWO_OF_CLUBS

Mask = int

SUIT_SIZE = 13
BITS = {card: 1 << place for place, card in enumerate(by_suit(DECK))}
EVERY_CARD = (1 << len(DECK)) - 1
SUITS = CLUBS, DIAMONDS, SPADES, HEARTS = tuple(
    (1 << SUIT_SIZE) - 1 << start for start in range(0, len(DECK), SUIT_SIZE)
)
SUIT_OF = {bit: suit for bit in BITS.values() for suit in SUITS if bit & suit}

OPENING_LEAD = BITS[TWO_OF_CLUBS]
JACK = BITS[JACK_OF_DIAMONDS]
QUEEN = BITS[QUEEN_OF_SPADES]
PENALTIES = HEARTS | QUEEN
LOW_SPADES = SPADES & (QUEEN - 1)
TOP_SPADES = SPADES ^ LOW_SPADES ^ QUEEN


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(BITS[card] for card in cards)


def cards_of(mask: Mask) -> Cards:
    return tuple(card for card, bit in BITS.items() if bit & mask)


def each_card(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield (card := lowest(mask))
        mask ^= card


def lowest(mask: Mask) -> Mask:
    return mask & -mask


def highest(mask: Mask) -> Mask:
    return 1 << mask.bit_length() - 1


def below(card: Mask) -> Mask:
    return SUIT_OF[card] & (card - 1)


def above(card: Mask) -> Mask:
    return SUIT_OF[card] & -(card << 1)
