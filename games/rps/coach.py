"""Looks for the habit that a player fell into, and names it only if chance can't explain it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from games.engine.coach import Coach, Note
from games.engine.records import Json
from games.rps.state import Sign, Throw
from games.rps.view import View

FALSE_ALARMS = 0.05
"""How often a player who throws at random may be told of a habit, whichever it is."""
ENOUGH_THROWS = 20
"""With fewer, even a strong habit mostly goes unproven, so finding none says little."""
EXAMPLES = 3


class Last(NamedTuple):
    """The round before a throw."""

    mine: Sign
    theirs: Sign

    @property
    def won(self) -> bool:
        return self.mine == self.theirs.beaten_by

    @property
    def lost(self) -> bool:
        return self.theirs == self.mine.beaten_by


class Thrown(NamedTuple):
    note: Note
    sign: Sign
    last: Last | None


@dataclass(frozen=True)
class Habit:
    title: str
    deed: str
    """Completes "You …"."""
    answer: str
    """Completes "An opponent who noticed would …"."""
    expects: Callable[[Last | None], Collection[Sign]]
    """The signs that would fit. None at all, if the habit has no bearing on this throw."""


def other_than(sign: Sign) -> list[Sign]:
    return [other for other in Sign if other != sign]


def favourite(sign: Sign) -> Habit:
    return Habit(
        f"You favour {sign}", f"threw {sign}", f"keep throwing {sign.beaten_by}", lambda _: [sign]
    )


def shunned(sign: Sign) -> Habit:
    return Habit(
        f"You avoid {sign}",
        f"threw {' or '.join(other_than(sign))}",
        f"keep throwing {sign.beaten_by.beaten_by}, which only {sign} beats",
        lambda _: other_than(sign),
    )


def reaction(title: str, deed: str, answer: str, to: Callable[[Last], Collection[Sign]]) -> Habit:
    return Habit(title, deed, answer, lambda last: to(last) if last else [])


HABITS = (
    *map(favourite, Sign),
    *map(shunned, Sign),
    reaction(
        "You repeat yourself",
        "threw the same sign as in the round before",
        "throw what beats your last sign",
        lambda last: [last.mine],
    ),
    reaction(
        "You seldom repeat a sign",
        "changed your sign",
        "throw what your last sign beats, which only a repeat can punish",
        lambda last: other_than(last.mine),
    ),
    reaction(
        "You cycle through rock, paper, scissors",
        "moved on to the sign that beats your last one",
        "throw what your last sign beats",
        lambda last: [last.mine.beaten_by],
    ),
    reaction(
        "You cycle through rock, scissors, paper",
        "moved on to the sign that your last one beats",
        "throw your last sign back at you",
        lambda last: [last.mine.beaten_by.beaten_by],
    ),
    reaction(
        "You copy your opponent",
        "threw your opponent's last sign",
        "throw what beats their own last sign",
        lambda last: [last.theirs],
    ),
    reaction(
        "You answer the last round",
        "threw what beats your opponent's last sign",
        "throw what their own last sign beats",
        lambda last: [last.theirs.beaten_by],
    ),
    reaction(
        "You expect your opponent to change",
        "threw what your opponent's last sign beats",
        "throw the same sign again",
        lambda last: [last.theirs.beaten_by.beaten_by],
    ),
    reaction(
        "You stay after a win and shift after a loss",
        "kept a sign that had just won, or dropped one that had just lost,",
        "throw what beats your last sign after you win, and what it beats after you lose",
        lambda last: [last.mine] if last.won else other_than(last.mine) if last.lost else [],
    ),
    reaction(
        "You shift after a win and stay after a loss",
        "dropped a sign that had just won, or kept one that had just lost,",
        "throw what beats your last sign after you lose, and what it beats after you win",
        lambda last: [last.mine] if last.lost else other_than(last.mine) if last.won else [],
    ),
    reaction(
        "You stay with a winner",
        "kept a sign that had just won",
        "follow each of your wins with what beats your winning sign",
        lambda last: [last.mine] if last.won else [],
    ),
)


@dataclass(frozen=True)
class Evidence:
    habit: Habit
    chances: Sequence[Thrown]
    """The throws that the habit has a bearing on."""

    @cached_property
    def fitting(self) -> list[Thrown]:
        return [each for each in self.chances if each.sign in self.habit.expects(each.last)]

    @property
    def examples(self) -> list[Thrown]:
        return self.fitting[-EXAMPLES:]

    @cached_property
    def odds(self) -> list[float]:
        """How likely a random throw was to fit, at each chance."""
        return [len(self.habit.expects(each.last)) / len(Sign) for each in self.chances]

    @property
    def by_chance(self) -> int:
        return round(sum(self.odds))

    @cached_property
    def fluke(self) -> float:
        """How likely random throws were to fit at least this often."""
        exactly = [1.0]
        for fits in self.odds:
            exactly = [
                same * (1 - fits) + one_fewer * fits
                for same, one_fewer in zip([*exactly, 0], [0, *exactly], strict=True)
            ]
        return sum(exactly[len(self.fitting) :])


@dataclass(frozen=True)
class Lesson:
    throws: int
    counts: Sequence[tuple[Sign, int]]
    found: Evidence | None

    @property
    def is_too_short(self) -> bool:
        return self.throws < ENOUGH_THROWS


def recall(note: Note) -> Thrown:
    last = note.findings["last"]
    return Thrown(note, Sign(note.findings["sign"]), Last(*map(Sign, last)) if last else None)


class RpsCoach(Coach[View, Throw]):
    def study(self, view: View, move: Throw, rng: Random) -> Json:
        assert view.seat is not None
        seats = view.seat, 1 - view.seat
        last = [view.played[-1].choices[seat].value for seat in seats] if view.played else None
        return {"sign": move.choice.value, "last": last}

    def sum_up(self, notes: Sequence[Note]) -> Lesson:
        thrown = [recall(note) for note in notes]
        tried = (
            Evidence(habit, [each for each in thrown if habit.expects(each.last)])
            for habit in HABITS
        )
        best = min(tried, key=lambda evidence: evidence.fluke)
        return Lesson(
            throws=len(thrown),
            counts=[(sign, sum(each.sign == sign for each in thrown)) for sign in Sign],
            # Each habit tried is another chance of a fluke, so they share the allowance.
            found=best if best.fluke < FALSE_ALARMS / len(HABITS) else None,
        )


COACH = RpsCoach()
