import pytest

from games.engine.errors import Refused
from games.poker.referee import judge

SHOWDOWN = {"game": "poker", "ranking": "trips", "hands": [["K", "3"], ["K", "K", "2c"]]}
HAND = {
    "game": "poker",
    "variant": "holdem",
    "stacks": [100, 40],
    "blinds": [1, 2],
    "hole": [["As", "Kd"], ["7c", "2d"]],
    "board": ["3h", "8s", "9d", "Jc", "10♥"],
    "actions": [[1, "raise", 40], [0, "call", None]],
}


def test_a_showdowns_verdict_names_the_winner():
    assert judge(SHOWDOWN)["winners"] == [1]


def test_a_hands_verdict_has_the_finishing_stacks_and_each_offer():
    assert judge(HAND) == {
        "finishing_stacks": [60, 80],
        "offers": [
            {"seat": 1, "can_fold": True, "call": 1, "min_raise_to": 4, "max_raise_to": 40},
            {"seat": 0, "can_fold": True, "call": 38, "min_raise_to": None, "max_raise_to": None},
        ],
    }


def test_an_ante_comes_out_of_the_stacks_and_is_no_part_of_a_bet():
    verdict = judge(HAND | {"ante": 5, "board": [], "actions": [[1, "fold", None]]})
    assert verdict == {
        "finishing_stacks": [106, 34],
        "offers": [{"seat": 1, "can_fold": True, "call": 1, "min_raise_to": 4, "max_raise_to": 35}],
    }


def test_a_player_who_cannot_cover_the_ante_wins_only_as_much_from_each():
    verdict = judge(HAND | {"ante": 5, "stacks": [100, 3], "actions": []})
    assert verdict == {"finishing_stacks": [97, 6], "offers": []}


def test_an_ante_of_nothing_is_the_same_as_none():
    assert judge(HAND | {"ante": 0}) == judge(HAND)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(
            ({"ante": ante}, "The ante must be a whole number from 0 to")
            for ante in (-1, 0.5, "5", None, False, [5, 5], 10**16)
        ),
        ({"variant": "draw"}, "variant must be holdem"),
        ({"stacks": [100]}, "2 to 9 players, not 1"),
        ({"stacks": [100, 99.5]}, "A stack must be a whole number"),
        ({"stacks": [100, True]}, "A stack must be a whole number"),
        ({"stacks": [100, 10**400]}, "A stack must be a whole number"),
        ({"blinds": [2, 1]}, r"\[small, big\]"),
        ({"hole": [["As", "Kd"], ["As", "2d"]]}, "ace of spades is dealt twice"),
        ({"board": HAND["board"][:4]}, "reaches the river"),
        ({"board": [*HAND["board"], "2c"]}, "ended with 5 board cards"),
        ({"actions": [[1, "fold", None]]}, "ended with 0 board cards"),
        ({"actions": [[0, "fold", None]]}, "Action 1: It is seat 1's turn"),
        ({"actions": [[1, "raise", 3]]}, "from 4 to 40"),
        ({"actions": [[1, "raise", 40]]}, "stops early: seat 0"),
        ({"actions": [*HAND["actions"], [1, "check", None]]}, "Action 3: The hand has already"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refused, match=cause):
        judge(HAND | change)
