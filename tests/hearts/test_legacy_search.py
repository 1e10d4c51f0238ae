from random import Random

import pytest

from games.engine.cards import read_cards
from games.hearts.expert.masks import CLUBS, mask_of
from games.hearts.legacy.decisions import Plan, decision
from games.hearts.rules import RULES
from games.hearts.state import Passing
from tests.hearts.positions import one_suit_each
from tests.hearts.test_expert import ACE, take_or_duck


@pytest.mark.parametrize("passing", list(Passing)[:3])
def test_an_imagined_pass_goes_the_right_way(passing, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "games.hearts.legacy.decisions.play_out", lambda start, hands, *_: seen.append(hands)
    )
    view = RULES.view(one_suit_each(passing=passing), 0)
    choice = decision(view, Random(0))
    plan = Plan(mask_of(read_cards("Qc Kc Ac")))
    choice.ending(plan, choice.sample())
    [hands] = seen
    assert [hand.bit_count() for hand in hands] == [13] * 4
    for seat in (1, 2, 3):
        assert hands[seat] & CLUBS == (plan.cards if passing.giver(seat) == 0 else 0)


def test_the_search_of_the_first_release_still_stops_a_moon_under_its_old_names():
    from games.hearts.expert.decisions import decision
    from games.hearts.expert.search import best_plan

    choice = decision(take_or_duck(queen_to=0), Random(0))
    assert choice.ending(Plan(cards=0), choice.sample()) == (21, 0, 0, 5)
    assert choice.move(best_plan(choice, choice.plans(), 20)).card == ACE
