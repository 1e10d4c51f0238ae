import json
from random import Random
from statistics import fmean, stdev

import pytest
from django.template.loader import render_to_string

from games.engine.coach import Note
from games.poker import coach
from games.poker.coach import COACH
from games.poker.facts import Action, Bet, Swap
from games.poker.rules import RULES
from tests.poker.positions import after, dealt, move


def study(hand, action, amount=None, seed=0):
    view = RULES.view(hand, *RULES.waiting(hand))
    return COACH.study(view, Bet(Action(action), amount), Random(seed))


def river_bet(cards, bet, rival="Qs Jh", stacks=(1000, 1000)):
    hand = dealt(stacks, f"{rival} / {cards}", "Kc 9d 4c 2h 7s")
    return after(hand, f"50 call check check check check {bet}")


def page(notes):
    context = {"lesson": COACH.sum_up(notes), "replay_url": "/replay/?seat=1"}
    return render_to_string("poker/coach.html", context | {"rounds_before": 0})


def test_a_note_is_plain_json_with_the_price_and_the_equity():
    note = study(river_bet("Kd Kh", 50), "raise", 200)
    assert json.loads(json.dumps(note)) == note
    assert note == {
        "cards": ["Kd", "Kh"],
        "board": ["4c", "9d", "Kc", "2h", "7s"],
        "street": "river",
        "opponents": 1,
        "rivals": 1,
        "pot": 150,
        "call": 50,
        "pot_odds": 25,
        "equity": 100,
        "error": 0,
        "action": "raise",
        "amount": 200,
        "all_in": False,
        "flag": None,
        "cost": 0,
    }


@pytest.mark.parametrize(
    ("cards", "action", "flag"),
    [
        ("5d 3h", "call", "loose call"),
        ("5d 3h", "fold", None),
        ("Kd 9h", "fold", "tight fold"),
        ("Kd 9h", "call", None),
    ],
)
def test_a_call_or_fold_far_from_the_odds_is_questioned(cards, action, flag):
    assert study(river_bet(cards, 100), action)["flag"] == flag


def test_folding_the_best_hand_costs_the_pot():
    assert study(river_bet("Kd Kh", 100), "fold")["cost"] == 200


def test_a_gap_that_sampling_could_explain_is_not_questioned(monkeypatch):
    hand = river_bet("9s 8h", 50)
    assert study(hand, "fold")["flag"] == "tight fold"
    monkeypatch.setattr(coach, "BATCH_SIZE", 1)
    rough = study(hand, "fold")
    assert rough["equity"] > rough["pot_odds"] + 10
    assert rough["flag"] is None


def test_folding_a_poor_hand_is_not_questioned_while_others_are_still_to_act():
    hand = dealt([1000] * 5, "As Ah / Ks Kh / Qs 9h / Js Jh / Ts Th")
    note = study(hand, "fold")
    assert note["equity"] > note["pot_odds"] + 10
    assert note["flag"] is None


def test_chips_that_the_player_cannot_match_are_not_in_the_pot():
    note = study(river_bet("Kd 9h", 900, stacks=(1000, 150)), "call")
    assert (note["pot"], note["call"]) == (200, 100)


def test_the_rivals_real_cards_make_no_difference():
    bluffed, beaten = (study(river_bet("9s 8h", 80, rival), "call") for rival in ("5d 3h", "Kd Kh"))
    assert bluffed == beaten


def test_the_error_is_about_how_much_the_equity_varies(monkeypatch):
    monkeypatch.setattr(coach, "BATCH_SIZE", 30)
    notes = [study(dealt([100] * 2, "2s 3h / Js Th"), "call", seed=seed) for seed in range(20)]
    spread = stdev(note["equity"] for note in notes)
    assert fmean(note["error"] for note in notes) == pytest.approx(spread, rel=0.4)


def test_a_draw_gets_no_note_but_the_bet_after_it_does():
    hand = after(dealt([100] * 2, variant="pairs"), "call check")
    assert COACH.study(RULES.view(hand, 0), Swap(), Random(0)) is None
    note = study(move(move(hand, Swap()), Swap()), "raise", 4)
    assert (note["street"], note["action"], note["pot_odds"]) == ("last bets", "bet", 0)


def test_the_page_leads_with_the_costliest_and_links_every_decision_into_the_replay():
    small, large = study(river_bet("5d 3h", 50), "call"), study(river_bet("Kd Kh", 100), "fold")
    fine = {**small, "flag": None, "cost": 0}
    html = page([Note(n, 9, {3: small, 44: large}.get(n, fine)) for n in range(1, 46)])
    assert "questions 1 call and 1 fold." in html
    assert html.index("Hand 44, river") < html.index("Hand 3, river")
    assert all(f"/replay/?seat=1&amp;round={n}&amp;step=9" in html for n in range(1, 46))
    assert "Every decision in hands 41 to 45" in html


def test_the_page_says_when_there_was_nothing_to_decide():
    assert "no betting decision" in page([])


def test_the_page_counts_every_opponent_and_says_how_many_the_equity_is_against():
    findings = study(dealt([100, 100, 100]), "call")
    assert (findings["opponents"], findings["rivals"]) == (2, 1)
    html = page([Note(1, 0, findings)])
    assert "against two players" in html
    assert "Equity is for a showdown with one opponent" in html


def test_findings_stored_without_the_opponents_claim_no_number_of_them():
    findings = study(dealt([100, 100, 100]), "call")
    del findings["opponents"], findings["all_in"]
    html = page([Note(1, 0, findings)])
    assert ", against" not in html
    assert "Equity is for a showdown with one opponent" in html
