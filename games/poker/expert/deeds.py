"""Each action of this hand so far, with the price and the position at which it was taken."""

from collections.abc import Iterator
from typing import NamedTuple

from games.poker.stakes import ante_factor, blinds_deep
from games.poker.variants import Stage
from games.poker.view import View


class Deed(NamedTuple):
    seat: int
    stage: Stage
    verb: str
    """As in an `Event`."""
    size: float
    """For a call, its share of the pot. For a raise, its share of the pot once called. For a draw,
    the number of cards."""
    raises: int
    """The number of raises before it in this betting round."""
    others: int
    """The number of other players who were still in."""
    blinds_deep: float
    """The most that the player could lose in the hand, in big blinds."""
    has_lead: bool
    """Whether this player had made the last bet or raise."""
    is_before_lead: bool
    """Whether the last player to bet or raise had yet to act in this round."""
    ante_factor: float = 1

    @property
    def is_unopened(self) -> bool:
        return self.stage is Stage.FIRST_BETS and not self.raises


def deeds(view: View) -> Iterator[Deed]:
    seats = [seat for seat, player in enumerate(view.players) if player.was_dealt_in]
    forced, antes = view.forced_bets, ante_factor(view)
    bets = {each.seat: each.amount for each in forced if each.verb != "ante"}
    pot = sum(each.amount for each in forced)
    stage, current, raises, lead = Stage.FIRST_BETS, view.blinds[1], 0, None
    for event in view.events:
        if event.stage is not stage:
            stage, bets, current, raises = event.stage, {}, 0, 0
        if (seat := event.seat) is None:
            continue
        others, bet = [other for other in seats if other != seat], bets.get(seat, 0)
        size, added, is_raise = float(event.amount), 0, event.is_raise
        if is_raise:
            size, added = (event.amount - current) / (pot + current - bet), event.amount - bet
        elif event.verb == "call":
            size, added = event.amount / pot, event.amount
        elif event.verb == "fold":
            seats = others
        depth = blinds_deep(view, seat, others)
        has_lead = seat == lead
        is_before_lead = lead in others and lead not in bets
        position = len(others), depth, has_lead, is_before_lead
        yield Deed(seat, stage, event.verb, size, raises, *position, antes)
        lead = seat if is_raise else lead
        bets[seat], pot = bet + added, pot + added
        current, raises = max(current, bets[seat]), raises + is_raise
