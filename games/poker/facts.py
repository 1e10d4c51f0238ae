"""The moves of poker, and the facts of a hand. Chips are always whole numbers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, Literal

from games.engine.cards import Cards, name_cards
from games.engine.rules import DealtFact, Fact, MoveFact
from games.poker.variants import Stage

DRAW: Final = "draw"


class Action(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    """A first bet is one too."""


class Claim(StrEnum):
    """Why chips go to a seat."""

    UNCALLED = "uncalled"
    UNCONTESTED = "uncontested"
    BEST_HAND = "best hand"
    NO_HAND_WINS = "no hand wins"


@dataclass(frozen=True)
class Bet:
    action: Action
    amount: int | None = None
    """For a raise, the seat's total in this betting round."""

    def __str__(self) -> str:
        return f"raise to {self.amount:,}" if self.amount else str(self.action)


@dataclass(frozen=True)
class Swap:
    cards: Cards = ()
    action: Literal["draw"] = field(default=DRAW, init=False, repr=False)

    def __str__(self) -> str:
        return f"swap {name_cards(self.cards)}" if self.cards else "keep every card"


Move = Bet | Swap


@dataclass(frozen=True)
class Opened(Fact):
    button: int
    small_seat: int
    big_seat: int
    small_blind: int
    big_blind: int
    stock: Cards
    """The cards that are still to come, in order."""


@dataclass(frozen=True)
class Dealt(DealtFact):
    stack: int
    """Before the blind. With it, earlier hands need not be read."""
    blind: int


@dataclass(frozen=True)
class SatOut(Fact):
    """Stands in for `Dealt` once a seat has busted, and carries what it is placed by."""

    seat: int
    last_hand: int
    first_stack: int


@dataclass(frozen=True)
class Acted(MoveFact):
    kind: Action
    chips: int


@dataclass(frozen=True)
class Advanced(Fact):
    stage: Stage
    cards: Cards
    """What it added to the board."""

    is_landmark = True

    def starts_step(self, previous: Fact) -> bool:
        return True


@dataclass(frozen=True)
class Drew(MoveFact):
    discarded: Cards
    drawn: Cards


@dataclass(frozen=True)
class Showed(Fact):
    seat: int
    name: str
    cards: Cards
    """Those that make the hand, from the board too. None if the hand can't win."""

    def starts_step(self, previous: Fact) -> bool:
        return not isinstance(previous, Showed)


@dataclass(frozen=True)
class Awarded(Fact):
    seat: int
    claim: Claim
    amount: int
    pot: int | None = None
    """0 is the main pot. Uncalled chips never reached one."""
