"""The moves of poker, and the facts of a hand. Chips are always whole numbers."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Final, Literal

from games.engine.cards import Cards, name_cards
from games.engine.rules import RULES_REFUSE_FRACTIONS, Aside, AsideFact, DealtFact, Fact, MoveFact
from games.engine.translation import Text, in_english, intcomma, pgettext_lazy
from games.engine.translation import gettext_lazy as _
from games.poker.rankings import FULL, SETS
from games.poker.strength import NO_PAIR
from games.poker.variants import Stage

DRAW: Final = "draw"
SHOW: Final = "show"


class Action(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    """A first bet also counts as a raise."""

    @property
    def label(self) -> Text:
        return _ACTION_LABELS[self]


_ACTION_LABELS = {
    Action.FOLD: pgettext_lazy("poker action", "fold"),
    Action.CHECK: pgettext_lazy("poker action", "check"),
    Action.CALL: pgettext_lazy("poker action", "call"),
    Action.RAISE: pgettext_lazy("poker action", "raise"),
}


class Claim(StrEnum):
    """Why chips go to a seat."""

    UNCALLED = "uncalled"
    UNCONTESTED = "uncontested"
    BEST_HAND = "best hand"
    NO_HAND_WINS = "no hand wins"


@dataclass(frozen=True)
class Bet:
    action: Action
    amount: Annotated[int | None, RULES_REFUSE_FRACTIONS] = None
    """For a raise, the seat's total in this betting round."""

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        if self.amount:
            return _("raise to %(amount)s") % {"amount": intcomma(self.amount)}
        return Action(self.action).label


@dataclass(frozen=True)
class Swap:
    cards: Cards = ()
    action: Literal["draw"] = field(default=DRAW, init=False, repr=False)

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        if self.cards:
            return _("swap %(cards)s") % {"cards": name_cards(self.cards)}
        return _("keep every card")


@dataclass(frozen=True)
class Muck:
    """The fold of an absent player.

    Nobody can choose it, and it is allowed even with no bet to call.
    """

    def __str__(self) -> str:
        return in_english(self.label)

    @property
    def label(self) -> Text:
        return Action.FOLD.label


@dataclass(frozen=True)
class Show(Aside):
    hand: int
    """The hand's number, so that a late move can't show the next hand's cards."""
    action: Literal["show"] = field(default=SHOW, init=False, repr=False)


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
    is_button_drawn: bool = False
    """Whether the button was drawn from the seed, as in a first hand. Release 0.1.0 gave it to the
    last seat."""
    ante: int = 0
    """Everyone who is dealt in pays it before the blinds, or all that they have."""
    is_last: bool = False
    """Whether the match ends with this hand, whatever its options say."""


@dataclass(frozen=True)
class Dealt(DealtFact):
    stack: int
    """The stack before the ante and the blind. Storing it means that earlier hands needn't be
    read."""
    blind: int


@dataclass(frozen=True)
class SatOut(Fact):
    """Replaces `Dealt` for a seat that has no chips, and carries the figures that decide its
    place."""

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
    """The cards that this stage added to the board."""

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
    """The hand's name, which is stored in English. People are shown `label`."""
    cards: Cards
    """The cards that make the hand, including any from the board. Empty if the hand can't win."""

    @cached_property
    def label(self) -> str:
        """The name in a form that can be translated, worked out again from the cards."""
        if not self.cards:
            return NO_PAIR
        # The stored name tells whether this table counted straights and flushes.
        names = (each.name for ranking in (FULL, SETS) if (each := ranking.of(self.cards)))
        return next((name for name in names if name == self.name), self.name)

    def starts_step(self, previous: Fact) -> bool:
        return not isinstance(previous, Showed)


@dataclass(frozen=True)
class Awarded(Fact):
    seat: int
    claim: Claim
    amount: int
    pot: int | None = None
    """The pot's number, where 0 is the main pot. None for uncalled chips, which reached no pot."""


@dataclass(frozen=True)
class Revealed(AsideFact):
    """Cards that their owner chose to show, once the hand was over."""

    cards: Cards
