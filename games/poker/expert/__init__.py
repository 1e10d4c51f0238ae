"""The expert: it plays a solved strategy where it can, and otherwise weighs its moves by sampling.

`solved_play` covers most bets. It uses `charts` in the first round, and `readings` once only one
rival is left. Both are built on `games.poker.solver`.

Sampling covers the draw and other pots of three or more, and the coach uses it for equity:

1. `deeds` lists what each rival has done, and `hand_ladders` every hand that they might hold.
2. `ranges` weighs those hands by the deeds, going by `betting_model` and `drawing_model`.
3. `showdowns` deals from the ranges and plays to the end.
4. `choose_bet` and `choose_swap` compare moves on those showdowns. `choose_opening` needs none.

Hands are integers in those: see `packed_cards`. Both ways allow for the `habits` in a `briefing`.
"""

from random import Random

from games.poker.expert.choose_bet import choose_bet
from games.poker.expert.choose_opening import choose_opening, is_unopened
from games.poker.expert.choose_swap import choose_swap
from games.poker.expert.solved_play import mix
from games.poker.facts import Move
from games.poker.view import View


def expert(view: View, rng: Random, effort: float = 1.0) -> Move:
    if view.may_draw:
        return choose_swap(view, rng, effort)
    if solved := mix(view, effort):
        return solved.choose(view, rng)
    return choose_opening(view, rng) if is_unopened(view) else choose_bet(view, rng, effort)
