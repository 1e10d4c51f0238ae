"""What one seat may know."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.cards import DECK, Cards, by_suit
from games.hearts.options import HeartsOptions
from games.hearts.scoring import as_shown, best_play, card_points
from games.hearts.state import SEATS, TRICKS, Deal, Passing, Played, TakenTrick, plays_of
from games.hearts.turns import hearts_broken, legal_cards, waiting


@dataclass(frozen=True)
class View:
    options: HeartsOptions
    seat: int | None
    number: int
    passing: Passing
    is_passing: bool
    is_done: bool
    hearts_broken: bool
    trick: tuple[Played, ...]
    tricks: tuple[TakenTrick, ...]
    points: tuple[int, ...]
    """Each seat's points in this deal. In Simple Hearts they are negative."""
    totals: tuple[int, ...]
    """Each seat's points in the match, including this deal's so far."""
    moon: int | None
    hand: Cards
    passed: Cards
    received: Cards
    legal: Cards
    """The cards that may be played, or chosen for a pass. It is empty unless it is this seat's
    turn."""

    @cached_property
    def cards_held(self) -> list[int]:
        """How many cards each seat holds, counting any that it has chosen to pass."""
        played = [play.seat for play in self.trick]
        return [TRICKS - len(self.tricks) - (seat in played) for seat in range(SEATS)]

    @property
    def last_trick(self) -> TakenTrick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def has_points_left(self) -> bool:
        """Whether any scoring card has yet to be taken in a trick."""
        taken = {play.card for play in plays_of(self.tricks, ())}
        return any(card_points(card, self.options) for card in DECK if card not in taken)

    @property
    def seat_in_the_lead(self) -> int | None:
        """Who is winning this trick, or took the last."""
        if self.trick:
            return best_play(self.trick).seat
        return self.last_trick.winner if self.last_trick else None

    @property
    def last_play(self) -> Played | None:
        plays = self.trick or (self.last_trick.plays if self.last_trick else ())
        return plays[-1] if plays else None


def view(deal: Deal, seat: int | None) -> View:
    hand: Cards = ()
    passed = received = legal = hand
    if seat is not None:
        hand, passed, received = by_suit(deal.hands[seat]), deal.passes[seat], deal.received(seat)
        if seat in waiting(deal):
            legal = hand if deal.is_passing else by_suit(legal_cards(deal, seat))
    return View(
        options=deal.options,
        seat=seat,
        number=deal.number,
        passing=deal.passing,
        is_passing=deal.is_passing,
        is_done=deal.is_done,
        hearts_broken=hearts_broken(deal),
        trick=deal.trick,
        tricks=deal.tricks,
        points=tuple(as_shown(points, deal.options) for points in deal.points),
        totals=tuple(as_shown(total, deal.options) for total in deal.totals),
        moon=deal.moon,
        hand=hand,
        passed=passed,
        received=received,
        legal=legal,
    )
