from itertools import groupby
from random import Random

import pytest

from games.engine.errors import Refused
from games.rps.state import Sign
from games.rps.throw_reader import read_throws

SPELLINGS = {
    Sign.ROCK: ["rock", "Rock", "R", "r", "stone", "✊", "👊🏽", "🪨"],
    Sign.PAPER: ["paper", "PAPER", "p", "“paper”", "✋", "🖐\ufe0f", "📄"],
    Sign.SCISSORS: ["scissors", "Scissor", "s", "✌\ufe0f", "✌🏿", "✂\ufe0f"],
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("r p s", "rps"),
        ("RRP", "rrp"),
        ("✊🏽✋✌\ufe0f", "rps"),
        ("1 rock\n2 paper", "rp"),
        ("Round 1: rock, round 2: paper", "rp"),
        ("rockx3 paper", "rrrp"),
        ("* rock twice\n* paper", "rrp"),
    ],
)
def test_throws_are_read_as_people_type_them(typed, meant):
    assert "".join(sign[0] for sign in read_throws(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("1 rock 2 paper", "count_in_doubt"),
        ("rock 2x paper", "count_in_doubt"),
        ("rock 3", "count_in_doubt"),
        ("rock x0", "count_in_doubt"),
        ("2x rock x3", "count_in_doubt"),
        ("rp x2", "count_in_doubt"),
        ("3 rock", "misnumbered"),
        ("1. rock\n3. paper", "misnumbered"),
        ("1. rock paper", "misnumbered"),
        ("1. rock\n2.", "misnumbered"),
        ("rock ✊", "one_throw_or_two"),
        ("rock (✊), paper (✋)", "one_throw_or_two"),
        ("Rock (R)", "one_throw_or_two"),
        ("S: rock, paper", "label_or_throw"),
        ("RPS: rock", "label_or_throw"),
        ("rock beats scissors", "unknown_word"),
        ("rock\u2019s", "unknown_word"),
        ("rock x1001", "too_many_throws"),
        ("rock x99999999999", "too_many_throws"),
    ],
)
def test_a_doubtful_reading_is_refused_with_its_cause(typed, doubt):
    with pytest.raises(Refused) as refusal:
        read_throws(typed)
    assert refusal.value.code == doubt


def test_any_throws_written_in_the_accepted_ways_read_back_as_themselves():
    rng = Random(1)
    repeats = ["{0} x{1}", "{0} \u00d7 {1}", "{1}x {0}", "{0} {1} times", "{0}*{1}"]
    for _ in range(500):
        throws = rng.choices(list(Sign), k=rng.randint(1, 12))
        if rng.random() < 0.3:
            items = [
                f"{number}{rng.choice('.):')} {rng.choice(SPELLINGS[sign])}"
                for number, sign in enumerate(throws, 1)
            ]
        else:
            items = []
            for sign, run in groupby(throws):
                words = [rng.choice(SPELLINGS[sign]) for _ in run]
                items += rng.choice([words, [rng.choice(repeats).format(words[0], len(words))]])
        between = [", ", "\n", "; ", " and ", " then ", ", and then ", "/", " - "]
        text = "".join(item + rng.choice(between) for item in items[:-1]) + items[-1]
        assert read_throws(text + rng.choice(["", "."])) == throws, text
