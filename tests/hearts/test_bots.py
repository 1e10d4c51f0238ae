from dataclasses import replace
from random import Random
from statistics import mean, stdev

import pytest

from games.engine.cards import read_card, read_cards
from games.hearts import bots
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import Passing
from tests.hearts.positions import CLEAN_TRICK, played_out, position

HABITS = {
    "ducks with its highest loser": ("3d 9d Kd", "Td", "9d"),
    "drops the queen under the king": ("3s Js Qs", "Ks", "Qs"),
    "discards the queen": ("Qs Ah Kd", "9c", "Qs"),
    "doesn't take a trick with the queen": ("Qs Ks", "5s 6s 7s", "Ks"),
    "discards towards a void": ("9d 9s 8s 7s 6s", "9c", "9d"),
    "leads low": ("2d Kd Ac", "", "2d"),
}


@pytest.mark.parametrize(("hand", "trick", "card"), HABITS.values(), ids=HABITS)
def test_the_medium_bot_plays_the_sensible_card_in_each_position(hand, trick, card):
    deal = position(hand, trick, [CLEAN_TRICK])
    assert bots.medium(RULES.view(deal, len(deal.trick)), Random(0)).card == read_card(card)


def test_medium_passes_unguarded_high_spades_and_high_hearts():
    deal = replace(position("2c 3c 4c 5c 9c 2d 3d 4d 2s Qs As 2h Ah"), passing=Passing.LEFT)
    assert set(bots.medium(RULES.view(deal, 0), Random(0)).cards) == set(read_cards("Qs As Ah"))


@pytest.mark.parametrize("rules", ["standard", "simple"])
def test_medium_takes_fewer_points_than_easy(rules):
    rng, margins = Random(0), []
    for number in range(80):
        seats = [bots.medium, bots.easy][:: (-1) ** number] * 2
        deal = RULES.start(HeartsOptions(rules), 4)
        deal = RULES.after(deal, RULES.deal(deal, rng))
        points = played_out(deal, lambda view, seats=seats: seats[view.seat](view, rng)).points
        margins.append((-1) ** number * (points[1] + points[3] - points[0] - points[2]))
    assert mean(margins) > 2 * stdev(margins) / len(margins) ** 0.5
