"""The interface between a game and the hints and reviews that players ask for."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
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
    """The coach's verdict on one decision, and where that decision is in the replay."""

    round: int
    step: int
    """The replay's step just before the move."""
    findings: Json


class Hint(NamedTuple):
    move: Any
    findings: Json
    """What `ReasoningCoach.explain` puts into words."""


class Coach(ABC, Generic[ViewT, MoveT]):
    @abstractmethod
    def study(self, view: ViewT, move: MoveT, rng: Random) -> Json | None:
        """Judge a move by what its player knew. None if there is nothing to say.

        This may be slow. What it returns is stored, so later releases must still read it.
        """

    @abstractmethod
    def sum_up(self, notes: Sequence[Note]) -> Any:
        """Summarise the notes as the `lesson` that the game's `coach.html` shows.

        It must be quick.
        """

    def seed(self, view: ViewT) -> str:
        """Text that names the position, so that a hint and a review of it draw the same samples.

        If it is empty, a review is seeded by its place in the match, and a hint by its turn.
        """
        return ""

    def study_all(self, decisions: Sequence[Decision]) -> list[Note]:
        """Judge each decision.

        The seeds are fixed, so studying one again gives the same verdict.
        """
        notes = []
        for number, step, view, move in decisions:
            rng = Random(self.seed(view) or f"{number} {step}")
            if (findings := self.study(view, move, rng)) is not None:
                notes.append(Note(number, step, findings))
        return notes


class ReasoningCoach(Coach[ViewT, MoveT]):
    """A coach that also gives the hints, with reasons. Other games' hints are a bare move."""

    @abstractmethod
    def advise(self, view: ViewT, rng: Random) -> Hint:
        """Suggest a move that `study` would accept, given a generator with the same seed."""

    @abstractmethod
    def explain(self, findings: Json) -> str:
        """Put the findings of a hint or a note into words, in the reader's language.

        The result is empty if they hold no reason. Findings from an earlier release may not.
        """


def reason(code: str, **facts: object) -> Json:
    """One claim about a position, as a code and its data.

    It is stored, and put into words later.
    """
    return {"code": code, **facts}


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(map(str, sentences))
