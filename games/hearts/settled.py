"""When a deal's points are certain, whichever cards anyone plays."""

from games.engine.cards import Card
from games.hearts.scoring import best_play, card_points
from games.hearts.state import SEATS, Deal


def is_settled(deal: Deal) -> bool:
    if not deal.number or deal.is_passing or deal.is_done:
        return False
    return not _has_points_left(deal) or _one_takes_the_rest(deal)


def _has_points_left(deal: Deal) -> bool:
    piles = (*deal.hands, [play.card for play in deal.trick])
    return any(card_points(card, deal.options) for pile in piles for card in pile)


def _one_takes_the_rest(deal: Deal) -> bool:
    """Whether the winner of every remaining trick is certain.

    That is always so on the last trick. Earlier, the seat in the lead must hold only unbeatable
    cards.
    """
    if all(len(hand) <= 1 for hand in deal.hands):
        return True
    if deal.trick:
        best = best_play(deal.trick)
        played = {play.seat for play in deal.trick}
        if _can_be_beaten(deal, best.card, set(range(SEATS)) - played):
            return False
        leader = best.seat
    elif deal.tricks:
        leader = deal.tricks[-1].winner
    else:
        return False
    others = set(range(SEATS)) - {leader}
    return not any(_can_be_beaten(deal, card, others) for card in deal.hands[leader])


def _can_be_beaten(deal: Deal, card: Card, seats: set[int]) -> bool:
    held = (other for seat in seats for other in deal.hands[seat])
    return any(other.suit is card.suit and other.rank > card.rank for other in held)
