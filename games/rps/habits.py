"""The habits that the coach looks for."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from games.rps.state import Sign


class LastRound(NamedTuple):
    mine: Sign
    theirs: Sign

    @property
    def won(self) -> bool:
        return self.mine == self.theirs.beaten_by

    @property
    def lost(self) -> bool:
        return self.theirs == self.mine.beaten_by


@dataclass(frozen=True)
class Habit:
    title: str
    deed: str
    """Completes "You …"."""
    answer: str
    """Completes "An opponent who noticed would …"."""
    expects: Callable[[LastRound | None], Collection[Sign]]
    """The signs that would fit. None at all, if the habit has no bearing on this throw."""


def other_than(sign: Sign) -> list[Sign]:
    return [other for other in Sign if other != sign]


def loser_to(sign: Sign) -> Sign:
    return sign.beaten_by.beaten_by


def favourite(sign: Sign) -> Habit:
    return Habit(
        f"You favour {sign}", f"threw {sign}", f"keep throwing {sign.beaten_by}", lambda _: [sign]
    )


def shunned(sign: Sign) -> Habit:
    return Habit(
        f"You avoid {sign}",
        f"threw {' or '.join(other_than(sign))}",
        f"keep throwing {loser_to(sign)}, which only {sign} beats",
        lambda _: other_than(sign),
    )


def reaction(
    title: str, deed: str, answer: str, to: Callable[[LastRound], Collection[Sign]]
) -> Habit:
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
        lambda last: [loser_to(last.mine)],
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
        lambda last: [loser_to(last.theirs)],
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
