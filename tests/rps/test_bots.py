from itertools import cycle
from random import Random

import pytest

from games.rps import bots
from games.rps.rules import RULES
from games.rps.state import RpsOptions, Sign, Throw


def score(first, second, rounds=150):
    rng, state = Random(0), RULES.start(RpsOptions(wins=50), 2)
    for _ in range(rounds):
        state = RULES.after(state, RULES.deal(state, rng))
        for seat, bot in enumerate((first, second)):
            state = RULES.after(state, RULES.play(state, seat, bot(RULES.view(state, seat), rng)))
    return state.score


@pytest.mark.parametrize("pattern", ["rock", "rock paper scissors", "rock rock paper"])
def test_medium_finds_a_pattern(pattern):
    signs = cycle(pattern.split())
    won, lost = score(bots.medium, lambda view, rng: Throw(Sign(next(signs))))
    assert won > 2 * lost


def test_medium_reads_the_habit_of_easy():
    won, lost = score(bots.medium, bots.easy, rounds=400)
    assert won - lost > 2 * (won + lost) ** 0.5
