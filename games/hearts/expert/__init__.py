"""The expert: it imagines the hidden hands many times, and plays its choices out on each."""

from random import Random

from games.hearts.expert.decisions import decision
from games.hearts.expert.search import best_plan
from games.hearts.state import Move, PlayCard
from games.hearts.view import View


def expert(view: View, rng: Random) -> Move:
    if len(view.legal) == 1:
        return PlayCard(view.legal[0])
    choice = decision(view, rng)
    return choice.move(best_plan(choice, choice.plans(), choice.play_outs))
