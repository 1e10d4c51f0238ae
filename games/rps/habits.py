"""The habits that the coach looks for."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.translation import gettext_lazy as _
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
    """The signs that would fit. It is empty if the habit says nothing about this throw."""


def other_than(sign: Sign) -> list[Sign]:
    return [other for other in Sign if other != sign]


def loser_to(sign: Sign) -> Sign:
    return sign.beaten_by.beaten_by


def favourite(sign: Sign) -> Habit:
    return Habit(
        _("You favour %(sign)s") % {"sign": sign.label},
        _("threw %(sign)s") % {"sign": sign.label},
        _("keep throwing %(sign)s") % {"sign": sign.beaten_by.label},
        lambda last: [sign],
    )


def shunned(sign: Sign) -> Habit:
    first, second = (other.label for other in other_than(sign))
    return Habit(
        _("You avoid %(sign)s") % {"sign": sign.label},
        _("threw %(first)s or %(second)s") % {"first": first, "second": second},
        _("keep throwing %(sign)s, which only %(avoided)s beats")
        % {"sign": loser_to(sign).label, "avoided": sign.label},
        lambda last: other_than(sign),
    )


def reaction(
    title: str, deed: str, answer: str, to: Callable[[LastRound], Collection[Sign]]
) -> Habit:
    return Habit(title, deed, answer, lambda last: to(last) if last else [])


HABITS = (
    *map(favourite, Sign),
    *map(shunned, Sign),
    reaction(
        _("You repeat yourself"),
        _("threw the same sign as in the round before"),
        _("throw what beats your last sign"),
        lambda last: [last.mine],
    ),
    reaction(
        _("You seldom repeat a sign"),
        _("changed your sign"),
        _("throw what your last sign beats, which only a repeat can punish"),
        lambda last: other_than(last.mine),
    ),
    reaction(
        _("You cycle through rock, paper, scissors"),
        _("moved on to the sign that beats your last one"),
        _("throw what your last sign beats"),
        lambda last: [last.mine.beaten_by],
    ),
    reaction(
        _("You cycle through rock, scissors, paper"),
        _("moved on to the sign that your last one beats"),
        _("throw your last sign back at you"),
        lambda last: [loser_to(last.mine)],
    ),
    reaction(
        _("You copy your opponent"),
        _("threw your opponent's last sign"),
        _("throw what beats their own last sign"),
        lambda last: [last.theirs],
    ),
    reaction(
        _("You answer the last round"),
        _("threw what beats your opponent's last sign"),
        _("throw what their own last sign beats"),
        lambda last: [last.theirs.beaten_by],
    ),
    reaction(
        _("You expect your opponent to change"),
        _("threw what your opponent's last sign beats"),
        _("throw the same sign again"),
        lambda last: [loser_to(last.theirs)],
    ),
    reaction(
        _("You stay after a win and shift after a loss"),
        _("kept a sign that had just won, or dropped one that had just lost,"),
        _("throw what beats your last sign after you win, and what it beats after you lose"),
        lambda last: [last.mine] if last.won else other_than(last.mine) if last.lost else [],
    ),
    reaction(
        _("You shift after a win and stay after a loss"),
        _("dropped a sign that had just won, or kept one that had just lost,"),
        _("throw what beats your last sign after you lose, and what it beats after you win"),
        lambda last: [last.mine] if last.lost else other_than(last.mine) if last.won else [],
    ),
    reaction(
        _("You stay with a winner"),
        _("kept a sign that had just won"),
        _("follow each of your wins with what beats your winning sign"),
        lambda last: [last.mine] if last.won else [],
    ),
)
