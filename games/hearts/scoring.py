"""Who takes a trick, and what tricks and deals are worth."""

from collections.abc import Sequence

from games.engine.cards import Card, Suit
from games.hearts.options import HeartsOptions
from games.hearts.state import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SEATS, Deal, Played, Scored

QUEEN_POINTS = 13
JACK_POINTS = -10
MOON_POINTS = 26


def card_points(card: Card, options: HeartsOptions) -> int:
    if card.suit is Suit.HEARTS:
        return 1
    if card == QUEEN_OF_SPADES and not options.simple:
        return QUEEN_POINTS
    if card == JACK_OF_DIAMONDS and options.jack_of_diamonds:
        return JACK_POINTS
    return 0


def is_penalty(card: Card, options: HeartsOptions) -> bool:
    return card_points(card, options) > 0


def trick_points(plays: Sequence[Played], options: HeartsOptions) -> int:
    return sum(card_points(play.card, options) for play in plays)


def best_play(plays: Sequence[Played]) -> Played:
    led = plays[0].card.suit
    return max((play for play in plays if play.card.suit is led), key=lambda play: play.card)


def score(deal: Deal) -> list[Scored]:
    """Score a deal.

    A moon is detected from the cards, since the jack of diamonds can disguise a total.
    """
    penalised = {
        trick.winner
        for trick in deal.tricks
        if any(is_penalty(play.card, deal.options) for play in trick.plays)
    }
    if deal.options.simple or len(penalised) > 1:
        return [Scored(seat, deal.points[seat], False) for seat in range(SEATS)]
    return [
        Scored(seat, points - MOON_POINTS, True)
        if seat in penalised
        else Scored(seat, points + MOON_POINTS, False)
        for seat, points in enumerate(deal.points)
    ]


def as_shown(points: int, options: HeartsOptions) -> int:
    """Simple Hearts counts downwards."""
    return -points if options.simple else points
