"""Hints, and each of a player's decisions beside the hint for the same position."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random

from games.engine.cards import Cards, by_suit
from games.engine.coach import Hint, Note, ReasoningCoach
from games.engine.reading import Json
from games.hearts.analysis import CLEAR_GAP, SAMPLES, SMALLEST_MISTAKE, Analysis, position_seed
from games.hearts.expert.masks import cards_of
from games.hearts.reasons import drawbacks_of, reasons_for
from games.hearts.reasons.wording import in_words
from games.hearts.state import Move, PassCards, PlayCard
from games.hearts.view import View

__all__ = [
    "CLEAR_GAP",
    "COACH",
    "COSTLIEST",
    "SAMPLES",
    "SMALLEST_MISTAKE",
    "HeartsCoach",
    "Lesson",
]

COSTLIEST = 3


@dataclass(frozen=True)
class Lesson:
    decisions: int
    agreed: int
    """Decisions that were the expert's, or as good."""
    mistakes: int
    costliest: list[Note]
    deals: list[tuple[int, list[Note]]]
    smallest_mistake = SMALLEST_MISTAKE


class HeartsCoach(ReasoningCoach[View, Move]):
    def seed(self, view: View) -> str:
        return position_seed(view)

    def advise(self, view: View, rng: Random) -> Hint:
        analysis = Analysis(view, rng)
        cards = cards_of(analysis.best)
        move = PassCards(cards) if view.is_passing else PlayCard(*cards)
        return Hint(move, {"reasons": reasons_for(analysis, cards)})

    def study(self, view: View, move: Move, rng: Random) -> Json | None:
        if len(view.legal) == 1:
            return None
        played = move.cards if isinstance(move, PassCards) else (move.card,)
        return findings_on(Analysis(view, rng), played)

    def explain(self, findings: Json) -> str:
        return in_words(findings.get("reasons", ()))

    def sum_up(self, notes: Sequence[Note]) -> Lesson:
        notes = [note._replace(findings=with_words(note.findings)) for note in notes]
        mistakes = [note for note in notes if note.findings["is_mistake"]]
        return Lesson(
            decisions=len(notes),
            agreed=sum(note.findings["is_as_good"] for note in notes),
            mistakes=len(mistakes),
            costliest=sorted(mistakes, key=lambda note: -note.findings["cost"])[:COSTLIEST],
            deals=[(deal, list(its)) for deal, its in groupby(notes, lambda note: note.round)],
        )


def findings_on(analysis: Analysis, played: Cards) -> Json:
    """The findings to store for a move. Those from release 0.1.0 lack `reasons` and `drawbacks`."""
    view, agrees, verdict = analysis.view, analysis.is_best(played), analysis.verdict(played)
    best = played if agrees else cards_of(analysis.best)
    return {
        "trick": None if view.is_passing else len(view.tricks) + 1,
        "table": [str(play.card) for play in view.trick],
        "mine": _written(played),
        "expert": _written(best),
        "for_the_moon": analysis.shoots and not agrees,
        "for_the_match": analysis.is_for_the_match(analysis.move_of(played)),
        **verdict._asdict(),
        "reasons": reasons_for(analysis, best),
        "drawbacks": drawbacks_of(analysis, played) if verdict.is_mistake else [],
    }


def with_words(findings: Json) -> Json:
    """For a page: `reason` is for the expert's move, and `drawback` is against the player's."""
    drawback = in_words(findings.get("drawbacks", ()))
    is_as_good = findings["cost"] < SMALLEST_MISTAKE and not findings.get("for_the_match")
    words = {"reason": COACH.explain(findings), "drawback": drawback}
    return findings | words | {"is_as_good": is_as_good}


def _written(cards: Cards) -> list[str]:
    return [str(card) for card in by_suit(cards)]


COACH = HeartsCoach()
