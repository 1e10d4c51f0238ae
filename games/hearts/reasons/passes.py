"""The merits and drawbacks of a pass, judged only from the hand."""

from collections.abc import Iterator

from games.engine.cards import Cards, Rank, Suit, by_suit, without
from games.engine.coach import reason
from games.engine.reading import Json
from games.hearts.reasons.outlook import Outlook, is_low_spade, is_top_spade, of_suit
from games.hearts.state import QUEEN_OF_SPADES

ENOUGH_GUARDS = 3
"""With this many low spades, the queen usually outlasts the spade leads."""


def merits(seen: Outlook, cards: Cards) -> Iterator[Json]:
    """Yield the merits, strongest first.

    The last just describes the hand, so there is always one.
    """
    kept = without(seen.view.hand, cards)
    guards = sum(map(is_low_spade, kept))
    if QUEEN_OF_SPADES in cards:
        yield reason("pass_queen", guards=sum(map(is_low_spade, seen.view.hand)))
    elif seen.has_queen and guards >= ENOUGH_GUARDS:
        yield reason("keep_guarded_queen", guards=guards)
    if any(map(is_top_spade, cards)) and all(map(is_low_spade, of_suit(kept, Suit.SPADES))):
        yield reason("pass_top_spades")
    for suit in Suit:
        if seen.held(suit) and not of_suit(kept, suit):
            yield reason("pass_void", suit=suit.value)
    high = [
        card
        for card in by_suit(cards)
        if card.suit is not Suit.SPADES and card.rank >= Rank.TEN and of_suit(kept, card.suit)
        if card > of_suit(kept, card.suit)[-1]
    ]
    if high:
        yield reason("pass_high", cards=list(map(str, high)))
    yield reason("pass_leaves", high=sum(card.rank > Rank.TEN for card in kept))


def drawbacks(seen: Outlook, cards: Cards) -> Iterator[Json]:
    kept = without(seen.view.hand, cards)
    guards = sum(map(is_low_spade, kept))
    dangers = [card for card in of_suit(kept, Suit.SPADES) if not is_low_spade(card)]
    if dangers and any(map(is_low_spade, cards)):
        yield reason("passes_guard", kept=str(dangers[0]))
    if dangers and guards < ENOUGH_GUARDS:
        yield reason("keeps_danger", kept=str(dangers[0]), guards=guards)
