"""Whose turn it is, and which cards they may play."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from games.engine.cards import Card, Cards, Suit
from games.engine.errors import IllegalMove
from games.engine.translation import gettext_lazy as _
from games.hearts.scoring import is_penalty
from games.hearts.state import QUEEN_OF_SPADES, SEATS, TWO_OF_CLUBS, Deal

SIMPLE_TRICKS_WITHOUT_HEARTS = 2


@dataclass(frozen=True)
class Limit:
    allows: Callable[[Card], bool]
    reason: str
    code: str = IllegalMove.code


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
        yield _follow(deal.trick[0].card.suit)
    if deal.options.simple:
        if not hearts_broken(deal):
            yield _NO_EARLY_HEART
    elif not deal.tricks and not deal.trick:
        yield _TWO_OF_CLUBS_LEADS
    elif not deal.tricks and not deal.options.first_trick_points:
        yield Limit(
            lambda card: not is_penalty(card, deal.options), _NO_POINTS, "points_on_first_trick"
        )
    elif not deal.trick and not hearts_broken(deal):
        yield _NO_HEART_LEAD


def broken_limits(deal: Deal, seat: int) -> dict[Card, Limit]:
    """Map each illegal card to the rule that forbids it.

    A rule that would forbid every card is waived.
    """
    broken: dict[Card, Limit] = {}
    for limit in limits(deal):
        cards = [card for card in deal.hands[seat] if card not in broken]
        if any(map(limit.allows, cards)):
            broken |= {card: limit for card in cards if not limit.allows(card)}
    return broken


def forbidden(deal: Deal, seat: int) -> dict[Card, str]:
    """Map each illegal card to a sentence that says why."""
    return {card: limit.reason for card, limit in broken_limits(deal, seat).items()}


def legal_cards(deal: Deal, seat: int) -> Cards:
    broken = broken_limits(deal, seat)
    return tuple(card for card in deal.hands[seat] if card not in broken)


@cache
def _follow(led: Suit) -> Limit:
    reason = _("You must follow suit: play a %(suit)s.") % {"suit": led.singular}
    return Limit(lambda card: card.suit is led, reason, "must_follow_suit")


def _is_no_heart(card: Card) -> bool:
    return card.suit is not Suit.HEARTS


_NO_EARLY_HEART = Limit(
    _is_no_heart, _("Hearts can't be played in the first two tricks."), "hearts_too_early"
)
_NO_HEART_LEAD = Limit(
    _is_no_heart, _("You can't lead a heart until hearts are broken."), "hearts_not_broken"
)
_TWO_OF_CLUBS_LEADS = Limit(
    lambda card: card == TWO_OF_CLUBS,
    _("The two of clubs must be led first."),
    "must_lead_two_of_clubs",
)
_NO_POINTS = _("Hearts and the queen of spades can't be played on the first trick.")
