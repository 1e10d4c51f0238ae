"""Looks for the habit that a player fell into, and names it only if chance can't explain it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from games.engine.coach import Hint, Note, ReasoningCoach
from games.engine.reading import Json
from games.rps import reasons
from games.rps.expert import read
from games.rps.expert.tendencies import OF_PROGRAMS
from games.rps.habits import HABITS, Habit, LastRound
from games.rps.state import Sign, Throw
from games.rps.view import View

FALSE_ALARMS = 0.05
"""The chance, over all habits together, that a random player is wrongly told of one."""
ENOUGH_THROWS = 20
"""With fewer throws, even a strong habit usually can't be proved, so finding none says little."""
EXAMPLES = 3


class Thrown(NamedTuple):
    note: Note
    sign: Sign
    last: LastRound | None


@dataclass(frozen=True)
class Evidence:
    habit: Habit
    chances: Sequence[Thrown]
    """The throws in which the habit could have shown."""

    @cached_property
    def fitting(self) -> list[Thrown]:
        return [each for each in self.chances if each.sign in self.habit.expects(each.last)]

    @property
    def examples(self) -> list[Thrown]:
        return self.fitting[-EXAMPLES:]

    @cached_property
    def odds(self) -> list[float]:
        """For each of those throws, the probability that a random one would have fitted."""
        return [len(self.habit.expects(each.last)) / len(Sign) for each in self.chances]

    @property
    def by_chance(self) -> int:
        return round(sum(self.odds))

    @cached_property
    def p_value(self) -> float:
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


def _thrown(note: Note) -> Thrown:
    last = note.findings["last"]
    return Thrown(note, Sign(note.findings["sign"]), LastRound(*map(Sign, last)) if last else None)


class RpsCoach(ReasoningCoach[View, Throw]):
    """A review looks for habits and judges no single throw, so it can't contradict a hint."""

    def advise(self, view: View, rng: Random) -> Hint:
        """Hints are only for matches against built-in bots, so this doesn't assume human habits."""
        if sign := read(view, OF_PROGRAMS).trusted_answer(rng):
            return Hint(Throw(sign), {"reason": reasons.for_answer(view, sign)})
        return Hint(Throw(rng.choice(view.legal)), {"reason": reasons.for_chance(view)})

    def explain(self, findings: Json) -> str:
        return reasons.in_words(findings["reason"]) if "reason" in findings else ""

    def study(self, view: View, move: Throw, rng: Random) -> Json:
        assert view.seat is not None
        seats = view.seat, 1 - view.seat
        last = [view.played[-1].choices[seat].value for seat in seats] if view.played else None
        return {"sign": move.choice.value, "last": last}

    def sum_up(self, notes: Sequence[Note]) -> Lesson:
        thrown = [_thrown(note) for note in notes]
        tried = (
            Evidence(habit, [each for each in thrown if habit.expects(each.last)])
            for habit in HABITS
        )
        best = min(tried, key=lambda evidence: evidence.p_value)
        return Lesson(
            throws=len(thrown),
            counts=[(sign, sum(each.sign == sign for each in thrown)) for sign in Sign],
            # Every habit that is tried could be a fluke, so divide the threshold among them (a
            # Bonferroni correction).
            found=best if best.p_value < FALSE_ALARMS / len(HABITS) else None,
        )


COACH = RpsCoach()
