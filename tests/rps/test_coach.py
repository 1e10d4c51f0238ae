import json
from random import Random

import pytest
from django.template.loader import render_to_string

from games.engine.coach import Note
from games.rps.coach import COACH
from games.rps.habits import HABITS, LastRound
from games.rps.rules import RULES
from games.rps.state import RpsOptions, Sign, Throw

ROCK, PAPER, SCISSORS = SIGNS = tuple(Sign)
UP = {ROCK: PAPER, PAPER: SCISSORS, SCISSORS: ROCK}
DOWN = {after: before for before, after in UP.items()}


def change(sign, rng):
    return rng.choice([UP[sign], DOWN[sign]])


def by_result(won, lost):
    def habit(mine, theirs, rng):
        react = won if mine == UP[theirs] else lost if mine == DOWN[theirs] else anything
        return react(mine, rng)

    return habit


def stay(sign, rng):
    return sign


def anything(sign, rng):
    return rng.choice(SIGNS)


PLANTED = {
    **{f"You favour {sign}": lambda mine, theirs, rng, sign=sign: sign for sign in Sign},
    **{
        f"You avoid {sign}": lambda mine, theirs, rng, sign=sign: change(sign, rng) for sign in Sign
    },
    "You repeat yourself": lambda mine, theirs, rng: mine,
    "You seldom repeat a sign": lambda mine, theirs, rng: change(mine, rng),
    "You cycle through rock, paper, scissors": lambda mine, theirs, rng: UP[mine],
    "You cycle through rock, scissors, paper": lambda mine, theirs, rng: DOWN[mine],
    "You copy your opponent": lambda mine, theirs, rng: theirs,
    "You answer the last round": lambda mine, theirs, rng: UP[theirs],
    "You expect your opponent to change": lambda mine, theirs, rng: DOWN[theirs],
    "You stay after a win and shift after a loss": by_result(won=stay, lost=change),
    "You shift after a win and stay after a loss": by_result(won=change, lost=stay),
    "You stay with a winner": by_result(won=stay, lost=anything),
}


def notes(throws, habit=None, strength=1, seed=0):
    """The coach's notes on a match against random throws."""
    rng, last, made = Random(seed), None, []
    for number in range(1, throws + 1):
        gives_in = habit and last and rng.random() < strength
        sign = habit(*last, rng) if gives_in else rng.choice(SIGNS)
        made.append(Note(number, 1, {"sign": sign, "last": last}))
        last = [sign, rng.choice(SIGNS)]
    return made


def only(sign, throws):
    return [Note(number, 1, {"sign": sign, "last": None}) for number in range(1, throws + 1)]


def page(notes):
    context = {"lesson": COACH.sum_up(notes), "replay_url": "/replay/?seat=0"}
    return render_to_string("rps/coach.html", context)


@pytest.mark.parametrize(("seat", "last"), [(0, ["rock", "paper"]), (1, ["paper", "rock"])])
def test_a_note_holds_my_throw_and_the_round_before_from_my_side(seat, last):
    rng, state, studied = Random(0), RULES.start(RpsOptions(), 2), []
    for _ in range(2):
        state = RULES.after(state, RULES.deal(state, rng))
        studied.append(COACH.study(RULES.view(state, seat), Throw(SCISSORS), rng))
        for thrower, sign in enumerate((ROCK, PAPER)):
            state = RULES.after(state, RULES.play(state, thrower, Throw(sign)))
    assert json.loads(json.dumps(studied)) == [
        {"sign": "scissors", "last": None},
        {"sign": "scissors", "last": last},
    ]


@pytest.mark.parametrize("title", [habit.title for habit in HABITS])
def test_a_planted_habit_is_named(title):
    assert COACH.sum_up(notes(90, PLANTED[title], strength=0.8)).found.habit.title == title


@pytest.mark.parametrize("throws", [10, 25])
def test_a_random_player_is_seldom_accused(throws):
    accused = sum(bool(COACH.sum_up(notes(throws, seed=seed)).found) for seed in range(120))
    assert accused <= 6


def test_five_rocks_may_be_luck_and_six_are_a_habit():
    assert COACH.sum_up(only(ROCK, 5)).found is None
    assert COACH.sum_up(only(ROCK, 6)).found.p_value == pytest.approx(3**-6)


def test_the_p_value_counts_every_result_at_least_as_striking():
    found = COACH.sum_up(only(ROCK, 9) + only(PAPER, 1)).found
    assert found.p_value == pytest.approx((1 + 10 * 2) / 3**10)


def test_the_round_before_is_won_lost_or_neither():
    results = [(LastRound(PAPER, theirs).won, LastRound(PAPER, theirs).lost) for theirs in Sign]
    assert results == [(True, False), (False, False), (False, True)]


def test_the_page_gives_the_evidence_the_answer_and_links_into_the_replay():
    html = page(only(ROCK, 11) + only(PAPER, 1))
    assert "You threw rock <strong>11 times out of 12</strong>" in html
    assert "about 4 times" in html
    assert "would keep throwing paper." in html
    assert 'href="/replay/?seat=0&amp;round=11&amp;step=1"' in html


@pytest.mark.parametrize(
    ("throws", "verdict"),
    [(0, "Too few throws to tell"), (3, "Too few throws to tell"), (60, "No pattern found")],
)
def test_without_a_habit_the_page_says_whether_the_match_was_long_enough(throws, verdict):
    assert f"<h2>{verdict}</h2>" in page(notes(throws))
