"""Whose turn it is, and which cards they may play."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.engine.cards import Card, Cards, Suit
from games.hearts.scoring import is_penalty
from games.hearts.state import QUEEN_OF_SPADES, SEATS, TWO_OF_CLUBS, Deal

SIMPLE_TRICKS_WITHOUT_HEARTS = 2


@dataclass(frozen=True)
class Limit:
    allows: Callable[[Card], bool]
    reason: str


def waiting(deal: Deal) -> tuple[int, ...]:
    if deal.number == 0 or deal.is_done:
        return ()
    if deal.is_passing:
        return tuple(seat for seat, passed in enumerate(deal.passes) if not passed)
    if deal.trick:
        return ((deal.trick[-1].seat + 1) % SEATS,)
    if deal.tricks:
        return (deal.tricks[-1].winner,)
    if deal.options.simple:
        return (0,)
    return tuple(seat for seat, hand in enumerate(deal.hands) if TWO_OF_CLUBS in hand)


def hearts_broken(deal: Deal) -> bool:
    if deal.options.simple:
        return len(deal.tricks) >= SIMPLE_TRICKS_WITHOUT_HEARTS
    if deal.options.queen_breaks_hearts and QUEEN_OF_SPADES in deal.played:
        return True
    return Suit.HEARTS in [card.suit for card in deal.played]


def limits(deal: Deal) -> Iterator[Limit]:
    if deal.trick:
        led = deal.trick[0].card.suit
        yield Limit(lambda card: card.suit is led, f"You must follow suit: play a {led.singular}.")
    if deal.options.simple:
        if not hearts_broken(deal):
            yield Limit(_is_no_heart, "Hearts can't be played in the first two tricks.")
    elif not deal.tricks and not deal.trick:
        yield Limit(lambda card: card == TWO_OF_CLUBS, "The two of clubs must be led first.")
    elif not deal.tricks and not deal.options.first_trick_points:
        yield Limit(
            lambda card: not is_penalty(card, deal.options),
            "Hearts and the queen of spades can't be played on the first trick.",
        )
    elif not deal.trick and not hearts_broken(deal):
        yield Limit(_is_no_heart, "You can't lead a heart until hearts are broken.")


def forbidden(deal: Deal, seat: int) -> dict[Card, str]:
    """Why each card can't be played. A limit narrows the hand, unless it would leave nothing."""
    reasons: dict[Card, str] = {}
    for limit in limits(deal):
        cards = [card for card in deal.hands[seat] if card not in reasons]
        if any(map(limit.allows, cards)):
            reasons |= {card: limit.reason for card in cards if not limit.allows(card)}
    return reasons


def legal_cards(deal: Deal, seat: int) -> Cards:
    reasons = forbidden(deal, seat)
    return tuple(card for card in deal.hands[seat] if card not in reasons)


def _is_no_heart(card: Card) -> bool:
    return card.suit is not Suit.HEARTS
