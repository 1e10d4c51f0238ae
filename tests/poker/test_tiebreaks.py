import pytest

from games.engine.cards import read_cards
from games.poker.rankings import FULL, TRIPS
from games.poker.strength import tiebreak


def told(*hands, ranking=FULL):
    strengths = [ranking.of(read_cards(hand)) for hand in hands]
    decided = tiebreak(strengths[0], strengths)
    return decided and decided.label


@pytest.mark.parametrize(
    ("best", "other", "words"),
    [
        ("As Ks 9s 5s 2s", "Ah Qh Jh 9h 8h", "the higher second card (king against queen)"),
        ("As Ks 9s 5s 3s", "Ah Kh 9h 5h 2h", "the higher fifth card (three against two)"),
        ("As Kd 9s 5s 2s", "Ah Kc 8h 7h 6h", "the higher third card (nine against eight)"),
        ("As Kd 9s 6s 2s", "Ah Kc 9h 5h 4h", "the higher fourth card (six against five)"),
        ("As Ad 9s 5s 3s", "Ah Ac 9h 5h 2h", "the better kicker"),
        ("As Ad 9s 9d 3s", "Ah Ac 9h 9c 2h", "the better kicker"),
        ("As Ad 9s 9d 3s", "Ah Ac 8h 8c Kh", None),
        ("As Ks 9s 5s 2s", "Kh Qh Jh 9h 8h", None),
        ("As Ks 9s 5s 2s", "Ah Kh 9h 5h 2h", None),
    ],
)
def test_hands_of_one_name_are_told_apart_by_what_decided(best, other, words):
    assert told(best, other) == words


def test_the_tiebreak_is_against_the_closest_loser():
    hands = "As Ks 9s 5s 2s", "Ad Qd Jd 9d 8d", "Ah Kh 8h 7h 6h"
    assert told(*hands) == "the higher third card (nine against eight)"


def test_any_kicker_beats_none_and_a_hand_that_cannot_win_has_no_tiebreak():
    assert told("As Ad 2s", "Ah Ac", "Kh Qh", ranking=TRIPS) == "the better kicker"
    assert told("As Kd", "Ah Qc", ranking=TRIPS) is None
