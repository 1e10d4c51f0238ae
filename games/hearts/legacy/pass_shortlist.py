"""Which passes are worth a closer look, and what the other seats are likely to pass."""

from itertools import combinations

from games.hearts.expert.masks import (
    HEARTS,
    LOW_SPADES,
    QUEEN,
    SPADES,
    SUIT_OF,
    SUIT_SIZE,
    SUITS,
    Mask,
    each_card,
)
from games.hearts.state import PASS_SIZE

GUARDS_FOR_THE_QUEEN = 4
SHORTLIST = 12
MOON_SHORTLIST = 4


def likely_pass(hand: Mask, jack: Mask) -> Mask:
    return sum(sorted(each_card(hand & ~jack), key=lambda card: _burden(hand, card))[-PASS_SIZE:])


def safe_passes(hand: Mask) -> list[Mask]:
    passes = map(sum, combinations(each_card(hand), PASS_SIZE))
    return sorted(passes, key=lambda cards: _danger(hand ^ cards))[:SHORTLIST]


def moon_passes(hand: Mask) -> list[Mask]:
    """The likeliest losers go, and low hearts before any."""

    def strength(card: Mask) -> int:
        is_low_heart = card & HEARTS and _height(card) < 9
        return _height(card) + (hand & SUIT_OF[card]).bit_count() - (8 if is_low_heart else 0)

    weakest = sorted(each_card(hand), key=strength)[:MOON_SHORTLIST]
    return list(map(sum, combinations(weakest, PASS_SIZE)))


def _burden(hand: Mask, card: Mask) -> float:
    if card & SPADES:
        is_exposed = card >= QUEEN and (hand & LOW_SPADES).bit_count() < GUARDS_FOR_THE_QUEEN
        return 100 + (card == QUEEN) if is_exposed else -1
    return _height(card) + (2 if card & HEARTS else 0) + 8 / (hand & SUIT_OF[card]).bit_count()


def _danger(kept: Mask) -> float:
    """A high card is safer for each lower one that can be played first, and a void is a way out."""
    danger = 0.0
    for suit in SUITS:
        cards = list(each_card(kept & suit))
        for guards, card in enumerate(cards):
            if suit != SPADES:
                danger += max(_height(card) - 2 * guards - 1, 0) * (1.3 if suit == HEARTS else 1)
            elif card >= QUEEN:
                exposure = max(GUARDS_FOR_THE_QUEEN - (kept & LOW_SPADES).bit_count(), 0)
                danger += 2 + 4 * exposure
        danger += -2 * len(cards) if suit == SPADES else 1.5 * min(len(cards), 3)
    return danger


def _height(card: Mask) -> int:
    """From 0 for a two to 12 for an ace."""
    return (card.bit_length() - 1) % SUIT_SIZE
