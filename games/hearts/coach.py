"""Each of a player's decisions beside the expert's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine.cards import Cards, by_suit
from games.engine.coach import Coach, Note
from games.engine.reading import Json
from games.hearts.expert.decisions import MOON_DOUBT, Decision, Plan, decision
from games.hearts.expert.masks import cards_of, mask_of
from games.hearts.expert.search import best_plan
from games.hearts.expert.stakes import against_the_table
from games.hearts.state import Move, PassCards
from games.hearts.view import View

SAMPLES = 400
CLEAR_GAP = 3
"""In standard errors. With two, luck alone would put a false mistake into most matches."""
SMALLEST_MISTAKE = 0.5
"""In points. The play-outs' habits are too rough to be trusted on less."""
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


class HeartsCoach(Coach[View, Move]):
    def study(self, view: View, move: Move, rng: Random) -> Json | None:
        if len(view.legal) == 1:
            return None
        played = move.cards if isinstance(move, PassCards) else (move.card,)
        choice = decision(view, rng)
        plans = choice.plans()
        best = best_plan(choice, plans, 2 * choice.play_outs)
        cards = choice.equivalent(mask_of(played))
        agrees = cards == best.cards
        verdict = {"cost": 0.0, "error": 0.0, "is_mistake": False}
        if not agrees:
            # The player is given the credit for whichever aim suits their move.
            aims = [Plan(cards, shoots) for shoots in sorted({plan.shoots for plan in plans})]
            verdict = _judge(choice, aims, best)
        return {
            "trick": None if view.is_passing else len(view.tricks) + 1,
            "table": [str(play.card) for play in view.trick],
            "mine": _written(played),
            "expert": _written(played if agrees else cards_of(best.cards)),
            "for_the_moon": best.shoots and not agrees,
            **verdict,
        }

    def sum_up(self, notes: Sequence[Note]) -> Lesson:
        mistakes = [note for note in notes if note.findings["is_mistake"]]
        return Lesson(
            decisions=len(notes),
            agreed=sum(note.findings["cost"] < SMALLEST_MISTAKE for note in notes),
            mistakes=len(mistakes),
            costliest=sorted(mistakes, key=lambda note: -note.findings["cost"])[:COSTLIEST],
            deals=[(deal, list(its)) for deal, its in groupby(notes, lambda note: note.round)],
        )


def _judge(choice: Decision, aims: Sequence[Plan], best: Plan) -> Json:
    """On fresh samples, since those that chose the expert's move flatter it."""
    samples = [choice.sample() for _ in range(SAMPLES)]
    endings = {plan: [choice.ending(plan, each) for each in samples] for plan in [best, *aims]}
    costs = {plan: [choice.cost(plan, each) for each in endings[plan]] for plan in endings}
    mine = min(aims, key=lambda aim: sum(costs[aim]))
    points = {
        plan: [against_the_table(each, choice.seat) for each in endings[plan]]
        for plan in (mine, best)
    }
    cost, error = _gap(points[mine], points[best])
    cost += MOON_DOUBT * (mine.shoots - best.shoots)
    # Points that were given up for the sake of the match were well spent.
    harm, doubt = _gap(costs[mine], costs[best])
    is_clear = cost > CLEAR_GAP * error and harm > CLEAR_GAP * doubt
    return {
        "cost": round(cost, 2),
        "error": round(error, 2),
        "is_mistake": is_clear and cost >= SMALLEST_MISTAKE,
    }


def _gap(mine: Sequence[float], best: Sequence[float]) -> tuple[float, float]:
    """The mean difference, sample by sample, and its standard error."""
    gaps = [first - second for first, second in zip(mine, best, strict=True)]
    return fmean(gaps), stdev(gaps) / sqrt(len(gaps))


def _written(cards: Cards) -> list[str]:
    return [str(card) for card in by_suit(cards)]


COACH = HeartsCoach()
