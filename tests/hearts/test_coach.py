import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest
from django.template.loader import render_to_string

from games.engine.cards import read_card, read_cards
from games.engine.coach import Note
from games.hearts import analysis, coach
from games.hearts.coach import COACH
from games.hearts.expert.choices import CardChoice
from games.hearts.expert.masks import BITS
from games.hearts.rules import RULES
from games.hearts.state import PassCards, Passing, PlayCard
from tests.hearts.positions import dealt, one_suit_each
from tests.hearts.test_expert import ACE, TWO, ending, take_or_duck


def study(view, card):
    return COACH.study(view, PlayCard(card), Random(0))


@cache
def needless_ace():
    return study(take_or_duck(queen_to=1), ACE)


def test_a_forced_card_needs_no_comment():
    assert study(RULES.view(one_suit_each(), 0), read_card("2c")) is None


def test_points_taken_for_nothing_are_a_mistake_that_costs_those_points():
    assert needless_ace() == {
        "trick": 12,
        "table": ["Kh", "3h", "4h"],
        "mine": ["Ah"],
        "expert": ["2h"],
        "for_the_moon": False,
        "for_the_match": False,
        "cost": 5,
        "error": 0,
        "is_mistake": True,
        "reasons": [
            {"code": "duck_points", "under": "Kh", "points": 3},
            {"code": "clear_margin", "cards": ["Ah"], "cost": 5},
        ],
        "drawbacks": [{"code": "takes_points", "points": 4}],
    }


def test_allowing_a_moon_is_a_mistake_and_stopping_it_is_not():
    view = take_or_duck(queen_to=0)
    assert study(view, TWO)["is_mistake"]
    assert not study(view, ACE)["is_mistake"]


def test_points_given_up_to_save_the_match_are_no_mistake(monkeypatch):
    monkeypatch.setattr(analysis, "ranked", lambda *_: [BITS[TWO], BITS[ACE]])
    found = study(take_or_duck(queen_to=1, totals=(96, 70, 90, 72)), ACE)
    assert (found["cost"], found["is_mistake"]) == (5, False)


def test_a_card_that_saves_points_and_loses_the_match_is_not_called_as_good():
    found = study(take_or_duck(queen_to=1, totals=(96, 70, 90, 72)), TWO)
    html = page([Note(1, 4, found)])
    assert "As good" not in html
    assert "was better for winning the match" in html


def test_touching_cards_are_the_same_move():
    view = RULES.view(ending(["2c", "2d", "2s", "6h 5h"], "Kh 3h 4h", queen_to=1), 3)
    for card in view.legal:
        assert study(view, card)["expert"] == [str(card)]


def test_luck_is_not_called_a_mistake(monkeypatch):
    """Here every card is as good as the next, but the outcomes are wildly noisy."""
    luck = np.random.default_rng(0)

    def endings(self, moves, layouts):
        scores = np.zeros((4, len(moves), len(layouts.chances)), int)
        scores[0] = luck.choice([0, 24], scores[0].shape)
        return scores

    monkeypatch.setattr(CardChoice, "endings", endings)
    view = RULES.view(dealt(0, rules="simple"), 0)
    found = [study(view, card) for card in view.legal * 2]
    assert any(each["cost"] > coach.SMALLEST_MISTAKE for each in found)
    assert not any(each["is_mistake"] for each in found)


def test_passing_the_queens_guards_is_a_mistake_and_the_findings_are_plain_json():
    view = RULES.view(one_suit_each(passing=Passing.LEFT), 0)
    hand = read_cards("2c 3c 4c 5c 2d 3d 4d 2s 3s Qs Ks 2h 3h")
    view = replace(view, hand=hand, legal=hand)
    found = COACH.study(view, PassCards(read_cards("2h 3s 2s")), Random(0))
    assert (found["trick"], found["mine"]) == (None, ["2s", "3s", "2h"])
    assert found["is_mistake"]
    assert 0 < found["error"] < found["cost"]
    assert json.loads(json.dumps(found)) == found


def note(deal, step, cost, is_mistake=True):
    return Note(deal, step, {**needless_ace(), "cost": cost, "is_mistake": is_mistake})


def page(notes):
    context = {"lesson": COACH.sum_up(notes), "replay_url": "/replay?seat=3"}
    return render_to_string("hearts/coach.html", context)


def links(html):
    found = re.findall(r'href="/replay\?seat=3&amp;round=(\d+)&amp;step=(\d+)"', html)
    return [(int(deal), int(step)) for deal, step in found]


def test_the_page_links_the_three_costliest_mistakes_and_then_every_decision():
    notes = [note(1, 4, 2), note(1, 8, 9, False), note(1, 12, 1), note(2, 5, 6), note(2, 9, 3)]
    costliest, rest = page(notes).split("Every decision")
    assert links(costliest) == [(2, 5), (2, 9), (1, 4)]
    assert links(rest) == [(each.round, each.step) for each in notes]
    assert re.findall(r"<summary>(.*?)<", rest) == ["Deal 1", "Deal 2"]
    assert rest.count(">Mistake<") == 4


@pytest.mark.parametrize("count", [0, 1])
def test_the_page_says_when_there_was_no_mistake(count):
    html = page([note(1, 4, 0.2, is_mistake=False)] * count)
    assert "No clear mistakes" in html
    assert len(links(html)) == count


def test_the_page_gives_the_reasons_in_the_readers_language(other_language):
    html = page([note(1, 4, 5)])
    assert "«The trick holds 3 points, so stay under «the king of «hearts»».»" in html
    assert "saves about 5,0 points" in html
    assert "which then holds 4 points" in html


def test_findings_stored_without_reasons_are_shown_without_them():
    old = {key: needless_ace()[key] for key in needless_ace().keys() - {"reasons", "drawbacks"}}
    html = page([Note(1, 4, old)])
    assert "It cost about 5.0 points." in html
    assert 'class="reason"' not in html
    assert COACH.explain(old) == ""
