import pytest

from games.engine.errors import Refused
from games.hearts.referee import judge

RANKS = "23456789TJQKA"
HANDS = [[rank + suit for rank in RANKS] for suit in "cdsh"]
PLAYS = [rank + suit for rank in RANKS for suit in "cdsh"]
MOON = {"game": "hearts", "pass": "none", "passes": None, "hands": HANDS, "plays": PLAYS}


def test_a_verdict_has_the_points_and_each_turn():
    verdict = judge(MOON)
    assert verdict["points"] == [0, 26, 26, 26]
    assert verdict["turns"][:2] == [[0, ["2c"]], [1, HANDS[1]]]
    assert len(verdict["turns"]) == 52


def test_simple_hearts_has_no_pass_and_its_points_are_positive():
    record = {"game": "hearts", "options": {"rules": "simple"}, "hands": HANDS, "plays": PLAYS}
    assert judge(record)["points"] == [13, 0, 0, 0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"plays": PLAYS[:51]}, "plays must have 52 entries, not 51"),
        ({"plays": [*PLAYS, "2c"]}, "plays must have 52 entries, not 53"),
        ({"plays": ["3c", *PLAYS[1:]]}, "Play 1, 3c by seat 0: The two of clubs"),
        ({"hands": HANDS[:3]}, "hands must have 4 entries"),
        ({"hands": [HANDS[0], *HANDS[:3]]}, "two of clubs is dealt twice"),
        ({"pass": "up"}, "pass must be left or right or across or none"),
        ({"pass": "left"}, "passes must be a list"),
        ({"passes": [[]] * 4}, "passes must be null"),
        ({"pass": "left", "passes": [["2c", "2c", "9c"]] * 4}, "The pass of seat 0: .* twice"),
        ({"pass": "left", "options": {"rules": "simple"}}, "Simple Hearts has no passing"),
        ({"trump": "h"}, "can't have 'trump'"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refused, match=cause):
        judge(MOON | change)
