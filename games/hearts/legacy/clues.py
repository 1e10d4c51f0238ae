"""What the passing and the play so far say about who holds each hidden card."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.cards import DECK, Rank
from games.hearts.expert.certainties import ruled_out
from games.hearts.expert.masks import (
    BITS,
    HEARTS,
    LOW_SPADES,
    QUEEN,
    SUIT_OF,
    TOP_SPADES,
    Mask,
    above,
    below,
    mask_of,
)
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.view import View

IMPOSSIBLE, RARE, UNLIKELY, DOUBTFUL = 0.0, 0.2, 0.5, 0.7
HIGH_CARDS = mask_of(card for card in DECK if card.rank >= Rank.QUEEN)


class Clue(NamedTuple):
    seat: int
    cards: Mask
    odds: float
    """What the chance that the seat holds each of these cards is multiplied by."""


def clues(view: View) -> Iterator[Clue]:
    for seat, cards in enumerate(ruled_out(view)):
        yield Clue(seat, cards, IMPOSSIBLE)
        if view.passed and not view.is_passing and view.passing.giver(seat) == view.seat:
            # The rest of this hand is what its player chose to keep.
            yield Clue(seat, HIGH_CARDS, DOUBTFUL)
            yield Clue(seat, QUEEN | TOP_SPADES, DOUBTFUL)
    rules, played = rule_masks(view.options), 0
    for number, plays in enumerate([*(trick.plays for trick in view.tricks), view.trick]):
        best = 0
        for play in plays:
            card = BITS[play.card]
            if best:
                barred = 0 if card & SUIT_OF[best] else rules.barred_discards[number]
                for cards, odds in _better_cards(card, best, rules.queen & ~played):
                    yield Clue(play.seat, cards & ~barred, odds)
            if not best or card & above(best):
                best = card
            played |= card


def _better_cards(card: Mask, best: Mask, queen: Mask) -> Iterator[tuple[Mask, float]]:
    """The cards that a sensible player would have played instead, had they held them."""
    if not card & SUIT_OF[best]:
        yield queen, RARE
    elif card < best:
        yield queen & below(best), RARE
    elif card == queen:
        yield LOW_SPADES, RARE
    elif card & HEARTS:
        yield below(best), UNLIKELY
