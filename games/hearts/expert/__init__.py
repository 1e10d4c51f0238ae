"""The expert: it imagines the hidden hands many times, and plays its choices out on each.

1. `decisions` lists the plans: a card, or a pass from `pass_shortlist`, perhaps for the moon.
2. `sampling` deals the hidden cards to fit the `clues`.
3. `playout` finishes the deal from a `position`, by `ordinary_play` and `moon_play`.
4. `stakes` prices each ending, and `search` keeps the cheapest plan.

Cards are bits throughout: see `masks` and `rule_masks`.
"""

from random import Random

from games.engine.effort import scaled
from games.hearts.expert.decisions import decision
from games.hearts.expert.search import best_plan
from games.hearts.state import Move, PlayCard
from games.hearts.view import View


def expert(view: View, rng: Random, effort: float = 1.0) -> Move:
    if len(view.legal) == 1:
        return PlayCard(view.legal[0])
    choice = decision(view, rng)
    return choice.move(best_plan(choice, choice.plans(), scaled(choice.play_outs, effort)))
