"""A position as its page draws it. It is made from a view, so it holds no hidden card."""

from typing import NamedTuple

from games.engine.cards import Card, Suit
from games.engine.seats import clockwise
from games.engine.translation import pgettext_lazy
from games.hearts.options import HOUSE_RULES
from games.hearts.reasons.outlook import Outlook
from games.hearts.state import SEATS
from games.hearts.view import View

_NAMES = (
    pgettext_lazy("seat at a puzzle's table", "You"),
    pgettext_lazy("seat at a puzzle's table", "Left"),
    pgettext_lazy("seat at a puzzle's table", "Across"),
    pgettext_lazy("seat at a puzzle's table", "Right"),
)


class Place(NamedTuple):
    name: str
    points: int
    total: int
    voids: list[Suit]
    card: Card | None
    """The card that this seat has played to the current trick."""
    has_led: bool


class Cell(NamedTuple):
    card: Card
    has_led: bool
    has_won: bool


class Board:
    """A puzzle's table. Its places and cells go clockwise, starting from the solver."""

    def __init__(self, view: View) -> None:
        seen, cards = Outlook(view), {play.seat: play.card for play in view.trick}
        seats, leader = clockwise(seen.seat, SEATS), next(iter(cards), None)
        self.view, self.trick_number = view, len(view.tricks) + 1
        self.places = [
            Place(
                name,
                view.points[seat],
                view.totals[seat],
                [] if seat == seen.seat else seen.voids(seat),
                cards.get(seat),
                has_led=seat == leader,
            )
            for seat, name in zip(seats, _NAMES, strict=True)
        ]
        self.tricks = [
            [
                Cell(play.card, play is trick.plays[0], play.seat == trick.winner)
                for play in sorted(trick.plays, key=lambda play: seen.place(play.seat))
            ]
            for trick in view.tricks
        ]
        self.still_out = [
            (suit, [card for card in reversed(seen.out) if card.suit is suit]) for suit in Suit
        ]
        options = view.options.declared()
        self.house_rules = [options[key].label for key in HOUSE_RULES if getattr(view.options, key)]
