"""The expert: it guesses what each rival holds from this hand's play, and weighs its moves.

1. `deeds` lists what each rival has done, and `hand_ladders` every hand that they might hold.
2. `ranges` weighs those hands by the deeds, going by `betting_model` and `drawing_model`.
3. `showdowns` deals from the ranges and plays to the end.
4. `choose_bet` and `choose_swap` compare moves on those showdowns. `choose_opening` needs none.

Hands are integers throughout: see `packed_cards`.
"""

from random import Random

from games.poker.expert.choose_bet import choose_bet
from games.poker.expert.choose_opening import choose_opening, is_unopened
from games.poker.expert.choose_swap import choose_swap
from games.poker.facts import Move
from games.poker.view import View


def expert(view: View, rng: Random) -> Move:
    if view.may_draw:
        return choose_swap(view, rng)
    return choose_opening(view, rng) if is_unopened(view) else choose_bet(view, rng)
