"""The hands that a rival may hold, each weighted by how well it fits what they have done."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from games.poker.expert.betting_model import STEPS, likelihoods
from games.poker.expert.briefing import briefing_of
from games.poker.expert.deeds import Deed, deeds
from games.poker.expert.drawing_model import best_cards, scores_after_draw, usual_draw
from games.poker.expert.habits import Habit, Situation, Verb
from games.poker.expert.hand_ladders import Ladder, board_ladder, standing, starting_ladder
from games.poker.expert.packed_cards import CARD_BITS, Packed, deal, pack, scorer, unpack
from games.poker.variants import PokerVariant, Stage
from games.poker.view import View

USUAL_DRAWS, ODD_DRAWS = 340, 60
"""How many hands are sampled for a rival's draw: those for which it is the usual draw, and those
for which it would be a disguise."""


class Range(NamedTuple):
    hands: Sequence[Packed]
    """The weakest first."""
    standings: Sequence[float]
    weights: Sequence[float]
    has_drawn: bool = False

    def heights(self) -> list[float]:
        """Each hand's height: the mean of its absolute strength and its rank within this range."""
        total = sum(self.weights)
        return [
            (strength + below / total) / 2
            for strength, below in zip(self.standings, accumulate(self.weights), strict=True)
        ]

    def after(self, deed: Deed, habit: Habit | None = None) -> "Range":
        chances = likelihoods(deed)
        if habit:
            by_habit = habit.chances(np.linspace(0, 1, STEPS + 1))[_verb(deed)]
            chances = (habit.trust * by_habit + (1 - habit.trust) * np.array(chances)).tolist()
        weights = [
            weight * chances[int(height * STEPS)]
            for weight, height in zip(self.weights, self.heights(), strict=True)
        ]
        return self._replace(weights=weights)

    def reordered(self, ladder: Ladder) -> "Range":
        weights = dict(zip(self.hands, self.weights, strict=True))
        return Range(*ladder, [weights.get(hand, 0) for hand in ladder.hands])


def read_ranges(view: View, seats: Iterable[int], rng: Random) -> dict[int, Range]:
    seen, briefing = pack(view.own.cards + view.discarded + view.board), briefing_of(view)
    seen &= CARD_BITS
    ladder = starting_ladder(view.variant.key)
    unread = Range(*ladder, [not hand & seen for hand in ladder.hands])
    ranges, done = dict.fromkeys(seats, unread), list(deeds(view))
    course, shown = view.variant.course, 0
    for stage in course[: course.index(view.stage) + 1]:
        if stage.board_cards:
            shown += stage.board_cards
            ladder = board_ladder(view.board[:shown])
            ranges = {seat: each.reordered(ladder) for seat, each in ranges.items()}
        for deed in done:
            if deed.stage is stage and (before := ranges.get(deed.seat)):
                is_draw = stage is Stage.DRAW
                ranges[deed.seat] = (
                    after_draw(before, int(deed.size), view.variant, seen, rng)
                    if is_draw
                    else before.after(deed, briefing.habit(deed.seat, _situation(deed)))
                )
    return ranges


def _situation(deed: Deed) -> Situation:
    has_call = deed.verb != "check" and (deed.raises > 0 or deed.is_unopened)
    return Situation.at(deed.stage is Stage.FIRST_BETS, deed.others + 1, deed.raises, has_call)


def _verb(deed: Deed) -> Verb:
    return Verb.STAY if deed.verb in ("check", "call") else Verb.raising(deed.size)


def after_draw(
    before: Range, count: int, variant: PokerVariant, seen: Packed, rng: Random
) -> Range:
    """A sample of the hands that this range becomes after drawing `count` cards that aren't
    `seen`."""
    fitting = [
        weight * (usual_draw(hand, variant.key)[1] == count)
        for hand, weight in zip(before.hands, before.weights, strict=True)
    ]
    usual = rng.choices(before.hands, fitting, k=USUAL_DRAWS) if any(fitting) else []
    odd = rng.choices(before.hands, before.weights, k=USUAL_DRAWS + ODD_DRAWS - len(usual))
    kept = [usual_draw(hand, variant.key)[0] for hand in usual]
    kept += [pack(best_cards(unpack(hand), variant.cards - count)) for hand in odd]
    score, scores = scorer(variant.ranking), scores_after_draw(variant.key)
    drawn = [
        part + deal(count, hand | seen, rng) for hand, part in zip(usual + odd, kept, strict=True)
    ]
    drawn.sort(key=score)
    standings = [standing(score(hand), scores) for hand in drawn]
    return Range(drawn, standings, [1] * len(drawn), has_drawn=True)
