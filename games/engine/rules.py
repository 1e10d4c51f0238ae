"""The interface between a game and the tables that host it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from games.engine.cards import Cards
from games.engine.errors import IllegalMove
from games.engine.options import Options
from games.engine.translation import Text, pgettext_lazy
from games.engine.translation import gettext_lazy as _

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")

RULES_REFUSE_FRACTIONS = "rules refuse fractions"
"""Annotates a number in a move. The API then passes a fraction on to the rules, so that their
refusal can say what range is allowed."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"

    @property
    def label(self) -> Text:
        return _LEVEL_LABELS[self]


_LEVEL_LABELS = {
    Level.EASY: pgettext_lazy("level of a bot", "easy"),
    Level.MEDIUM: pgettext_lazy("level of a bot", "medium"),
    Level.EXPERT: pgettext_lazy("level of a bot", "expert"),
}


@dataclass(frozen=True)
class Style:
    """One way for a game's medium bots to play, which is shown beside their names."""

    key: str
    label: Text
    bot: Callable[[Any, Random], Any]


@dataclass(frozen=True)
class Fact:
    """Something that happened in a match. A match is stored as the sequence of its facts."""

    is_landmark: ClassVar[bool] = False
    """A replay can jump from one of these to the next, as from trick to trick."""

    def starts_step(self, previous: "Fact") -> bool:
        """Whether a replay stops just before this fact, or shows it with the one before."""
        return False


@dataclass(frozen=True)
class MoveFact(Fact):
    """The first of the facts that a seat's move leads to."""

    seat: int

    def starts_step(self, previous: Fact) -> bool:
        return True


@dataclass(frozen=True)
class Aside:
    """A move that takes no turn and changes no result, such as showing one's cards."""


@dataclass(frozen=True)
class AsideFact(Fact):
    """The fact that records an `Aside`."""

    seat: int

    def starts_step(self, previous: Fact) -> bool:
        return True


@dataclass(frozen=True)
class DealtFact(Fact):
    """One seat's dealt hand.

    Cards are dealt one at a time from the top of the deck, to the seats in the order of these
    facts.
    """

    seat: int
    cards: Cards


@dataclass(frozen=True)
class NewRound(Fact):
    """The first fact of every throw, deal or hand. Rounds are numbered from 1."""

    number: int


@dataclass(frozen=True)
class Variant:
    """One way to play a game, with its own entry in the lobby."""

    key: str
    title: str
    summary: str
    seats: range
    fixed: Mapping[str, object] = field(default_factory=dict)
    """The option values that select this variant."""
    adjustable: tuple[str, ...] = ()
    """The options that the table's host can choose."""
    brief: Mapping[str, object] = field(default_factory=dict)
    """Option values for a short match of several rounds, as the demo and the tests play."""
    usual_seats: int | None = None
    """How many seats a table has unless the host chooses. If None, it has the most allowed."""
    featured: bool = True
    """Whether the home page gives it buttons of its own. If not, it gets only a link."""

    @property
    def default_seats(self) -> int:
        return self.usual_seats or self.seats[-1]

    def settings(self, options: Options) -> list[tuple[str, str]]:
        """The label and value of each option that the host can choose, unless it is off."""
        declared, values = options.declared(), vars(options)
        return [
            (declared[name].label, declared[name].describe(values[name]))
            for name in self.adjustable
            if values[name] is not False and values[name] is not None
        ]


class Rules(ABC, Generic[OptionsT, StateT, MoveT, ViewT]):
    """A game as pure functions of immutable values."""

    options: type[OptionsT]
    view_type: type[ViewT]
    move_types: ClassVar[tuple[type, ...]]
    """Dataclasses. Their fields are the keys of a move's JSON, and of the game's move form.

    As text, a move completes the hint "The expert would ...". To have that phrase translated,
    give the move a `label` property that returns it as a `Text`, or override `describe`.
    """
    variants: ClassVar[tuple[Variant, ...]]
    bots: Mapping[Level, Callable[[ViewT, Random], MoveT]]
    styles: ClassVar[tuple[Style, ...]] = ()
    """The styles are shared out among a table's medium bots. A stand-in has no style."""

    forfeits: ClassVar[bool] = False
    """If true, leaving or running out of time ends the match. If false, a bot stands in."""

    needs_whole_match: ClassVar[bool] = False
    """If true, the state is rebuilt from every round's facts. If false, only from the latest
    round's."""

    keeps_secrets: ClassVar[bool] = False
    """If true, cards that a seat never showed stay hidden even after the match."""

    @abstractmethod
    def start(self, options: OptionsT, seats: int) -> StateT:
        """The state before any fact."""

    @abstractmethod
    def deal(self, state: StateT, rng: Random) -> Sequence[Fact]:
        """What the dealer does when nobody is to move: go on with the round, or open the next.

        A round's facts begin with its `NewRound`.
        """

    @abstractmethod
    def waiting(self, state: StateT, /) -> tuple[int, ...]:
        """The seats that may move now.

        There can be several, and there are none when the dealer is due.
        """

    @abstractmethod
    def resolve(self, state: StateT, seat: int, move: MoveT) -> Sequence[Fact]:
        """The facts that follow from a move by a seat whose turn it is. Raises `IllegalMove`."""

    @abstractmethod
    def recall(self, state: StateT, fact: Any) -> MoveT:
        """The move that a `MoveFact` or an `AsideFact` records, given the state before it."""

    @abstractmethod
    def apply(self, state: StateT, fact: Fact, /) -> StateT:
        """The state after one more fact.

        This only does the bookkeeping. It must never refuse, judge or shuffle, so that old matches
        can still be read after the rules have changed.
        """

    @abstractmethod
    def view(self, state: StateT, seat: int | None, /) -> ViewT:
        """What this seat may know or, if `seat` is None, what a spectator may know.

        Build the view by listing what goes into it, and never by removing secrets from the state.
        """

    @abstractmethod
    def moves(self, view: ViewT) -> Iterable[MoveT]:
        """Every legal move, the most passive first."""

    @abstractmethod
    def is_over(self, state: StateT) -> bool:
        """Whether play has decided the match."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Each seat's score so far, as it is shown."""

    def standings(self, state: StateT) -> Sequence[Any]:
        """A value for each seat that would rank it if the match ended now. Greater is better."""
        return self.scores(state)

    def is_out(self, state: StateT, seat: int) -> bool:
        """Whether the seat has been knocked out of a match that may go on without it."""
        return False

    def is_settled(self, state: StateT, /) -> bool:
        """Whether this round has moves left, but none can change a score.

        The site then plays it out.
        """
        return False

    def is_forced(self, view: ViewT) -> bool:
        """Whether the player has only one legal card, which the site could play for them."""
        return False

    def usual_turns(self, options: OptionsT, seats: int) -> int | None:
        """About how many turns a match has, if that is known. Moves made at once are one turn."""
        return None

    def pause(self, state: StateT, people: Collection[int]) -> float:
        """How long to pause for the people in these seats, as a multiple of the bot delay."""
        return 1

    def final_pause(self, state: StateT, people: Collection[int]) -> float:
        """How long to show the last round's end before the result, as a multiple of the bot
        delay."""
        return self.pause(state, people)

    def describe(self, view: ViewT, move: MoveT) -> str:
        """A move as a hint words it. Override this if the words depend on the position."""
        return move_label(move)

    def on_timeout(self, view: ViewT, rng: Random) -> MoveT:
        return self.bots[Level.MEDIUM](view, rng)

    def on_absence(self, view: ViewT, rng: Random) -> MoveT:
        """The move of a seat whose player has gone, in a match where no bot stands in."""
        return self.on_timeout(view, rng)

    def resolve_aside(self, state: StateT, seat: int, aside: Any) -> Sequence[Fact]:
        """Like `resolve`, but for an `Aside`, which any seat may make at any time.

        Only a game that has asides needs to implement it.
        """
        raise NotImplementedError

    def play(self, state: StateT, seat: int, move: MoveT | Aside) -> Sequence[Fact]:
        if isinstance(move, Aside):
            return self.resolve_aside(state, seat, move)
        if seat not in self.waiting(state):
            raise IllegalMove(_("It isn't your turn."), code="not_your_turn")
        return self.resolve(state, seat, move)

    def after(self, state: StateT, facts: Iterable[Fact]) -> StateT:
        return reduce(self.apply, facts, state)

    def variant(self, options: OptionsT) -> Variant:
        return next(
            variant
            for variant in self.variants
            if all(getattr(options, name) == value for name, value in variant.fixed.items())
        )


AnyRules = Rules[Any, Any, Any, Any]


def move_label(move: object) -> str:
    """A move as people read it: its translatable `label` if it has one, or else its `str`."""
    label = getattr(move, "label", None)
    return label if isinstance(label, Text) else str(move)
