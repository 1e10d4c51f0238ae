"""The interface between a game and the reviews that players ask for after a match."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, NamedTuple

from games.engine.reading import Json
from games.engine.rules import MoveT, ViewT


class Decision(NamedTuple):
    round: int
    step: int
    view: Any
    move: Any


class Note(NamedTuple):
    """What the coach made of one decision, and where that is in the replay."""

    round: int
    step: int
    """The moment just before the move."""
    findings: Json


class Coach(ABC, Generic[ViewT, MoveT]):
    @abstractmethod
    def study(self, view: ViewT, move: MoveT, rng: Random) -> Json | None:
        """Judge a move by what its player knew. None if there is nothing to say.

        This may be slow. What it returns is stored, so later releases must still read it.
        """

    @abstractmethod
    def sum_up(self, notes: Sequence[Note]) -> Any:
        """The `lesson` that the game's `coach.html` shows. This must be quick."""

    def study_all(self, decisions: Sequence[Decision]) -> list[Note]:
        """Seeded by the moment alone, so that a decision is always judged the same way."""
        return [
            Note(number, step, findings)
            for number, step, view, move in decisions
            if (findings := self.study(view, move, Random(f"{number} {step}"))) is not None
        ]
