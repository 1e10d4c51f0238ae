"""The moves and facts of a deal, and what they add up to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from games.engine.cards import Card, Cards, name_cards, read_card, without
from games.engine.rules import DealtFact, Fact, MoveFact, NewRound
from games.engine.seats import put
from games.engine.translation import Text, in_english, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.hearts.options import HeartsOptions

SEATS = 4
TRICKS = 13
PASS_SIZE = 3

TWO_OF_CLUBS = read_card("2c")
JACK_OF_DIAMONDS = read_card("Jd")
QUEEN_OF_SPADES = read_card("Qs")


class Passing(StrEnum):
    """The directions, in the order in which successive deals use them."""

    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    NONE = "none"

    def giver(self, receiver: int) -> int:
        steps = {Passing.LEFT: 1, Passing.RIGHT: 3, Passing.ACROSS: 2, Passing.NONE: 0}[self]
        return (receiver - steps) % SEATS

    @property
    def label(self) -> Text:
        return _PASSING_LABELS[self]


_PASSING_LABELS = {
    Passing.LEFT: pgettext_lazy("direction of a pass", "left"),
    Passing.RIGHT: pgettext_lazy("direction of a pass", "right"),
    Passing.ACROSS: pgettext_lazy("direction of a pass", "across"),
    Passing.NONE: pgettext_lazy("direction of a pass", "none"),
}


@dataclass(frozen=True)
class PassCards:
    cards: Cards

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        return _("pass %(cards)s") % {"cards": name_cards(self.cards)}


@dataclass(frozen=True)
class PlayCard:
    card: Card

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        return _("play %(card)s") % {"card": self.card.definite_name}


Move = PassCards | PlayCard


@dataclass(frozen=True)
class Dealt(DealtFact):
    passing: Passing
    total: int
    """The seat's points from earlier deals, so that those deals needn't be read."""


@dataclass(frozen=True)
class Passed(MoveFact):
    cards: Cards


@dataclass(frozen=True)
class Played(MoveFact):
    trick: int
    card: Card


@dataclass(frozen=True)
class Took(Fact):
    seat: int
    number: int
    points: int

    is_landmark = True


@dataclass(frozen=True)
class Scored(Fact):
    seat: int
    points: int
    shot_moon: bool


@dataclass(frozen=True)
class TakenTrick:
    plays: tuple[Played, ...]
    winner: int
    points: int


def plays_of(taken: Iterable[TakenTrick], trick: Iterable[Played]) -> list[Played]:
    """Every play of a deal so far, in order."""
    return [*(play for each in taken for play in each.plays), *trick]


@dataclass(frozen=True)
class Deal:
    options: HeartsOptions
    number: int = 0
    passing: Passing = Passing.NONE
    earlier: tuple[int, ...] = (0,) * SEATS
    hands: tuple[Cards, ...] = ((),) * SEATS
    passes: tuple[Cards, ...] = ((),) * SEATS
    trick: tuple[Played, ...] = ()
    tricks: tuple[TakenTrick, ...] = ()
    points: tuple[int, ...] = (0,) * SEATS
    """Each seat's points in this deal: those taken so far or, once it is over, those scored."""
    moon: int | None = None

    @property
    def is_passing(self) -> bool:
        return self.passing is not Passing.NONE and not all(self.passes)

    @property
    def is_done(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.earlier, self.points, strict=True)))

    @cached_property
    def played(self) -> list[Card]:
        return [play.card for play in plays_of(self.tricks, self.trick)]

    def received(self, seat: int) -> Cards:
        return () if self.is_passing else self.passes[self.passing.giver(seat)]


def apply(deal: Deal, fact: Fact) -> Deal:
    match fact:
        case NewRound(number):
            return Deal(deal.options, number)
        case Dealt(seat, cards, passing, total):
            hands, earlier = put(deal.hands, seat, cards), put(deal.earlier, seat, total)
            return replace(deal, hands=hands, earlier=earlier, passing=passing)
        case Passed(seat, cards):
            hands = put(deal.hands, seat, without(deal.hands[seat], cards))
            deal = replace(deal, hands=hands, passes=put(deal.passes, seat, cards))
            hands = tuple(hand + deal.received(holder) for holder, hand in enumerate(hands))
            return replace(deal, hands=hands)
        case Played(seat, card=card):
            hands = put(deal.hands, seat, without(deal.hands[seat], (card,)))
            return replace(deal, hands=hands, trick=(*deal.trick, fact))
        case Took(seat, points=points):
            return replace(
                deal,
                trick=(),
                tricks=(*deal.tricks, TakenTrick(deal.trick, seat, points)),
                points=put(deal.points, seat, deal.points[seat] + points),
            )
        case Scored(seat, points, shot_moon):
            moon = seat if shot_moon else deal.moon
            return replace(deal, points=put(deal.points, seat, points), moon=moon)
    raise TypeError(fact)
