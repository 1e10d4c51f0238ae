"""The expert bot. It guesses what each rival holds from this hand's play, and weighs its moves."""

from random import Random

from games.poker.expert.draw import swap
from games.poker.expert.opening import is_unopened, open_pot
from games.poker.expert.wagers import wager
from games.poker.facts import Move
from games.poker.view import View


def expert(view: View, rng: Random) -> Move:
    if view.may_draw:
        return swap(view, rng)
    return open_pot(view, rng) if is_unopened(view) else wager(view, rng)
