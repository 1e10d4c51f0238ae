import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from pokerkit import StandardHighHand

from games import poker
from games.engine.cards import DECK, read_cards
from games.poker.rankings import FULL
from games.poker.strength import Kind
from tests.server import ROOT


def hands(text):
    return [hand.split() for hand in text.split("/") if hand.strip()]


def test_all_five_card_hands_give_the_known_totals():
    strengths = Counter(map(FULL.of, combinations(DECK, 5)))
    totals = [
        sum(count for strength, count in strengths.items() if strength.kind is kind)
        for kind in reversed(Kind)
    ]
    assert totals == [40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
    assert len(strengths) == 7_462


def test_the_best_five_of_seven_are_the_best_of_all_21_and_ordered_as_by_pokerkit():
    rng, pairs = Random(0), []
    for number in range(600):
        cards = tuple(rng.sample(DECK[: (52, 28)[number % 2]], 7))  # A short deck makes big hands.
        strength = FULL.of(cards)
        assert strength == max(map(FULL.of, combinations(cards, 5)))
        assert FULL.of(strength.made_by(cards)) == strength
        pairs.append((strength, StandardHighHand.from_game("".join(map(str, cards)))))
    for (ours, theirs), (our_next, their_next) in pairwise(sorted(pairs)):
        assert (ours == our_next, ours < our_next) == (theirs == their_next, theirs < their_next)


@pytest.mark.parametrize(
    ("ranking", "given", "best"),
    [
        ("pairs", "Q 6 / J K", ""),
        ("pairs", "9 9 / 7 7", "9 9"),
        ("pairs", "K 3 / K K", "K K"),
        ("pairs", "A A / 3 7 / K K", "A A"),
        ("pairs", "4 3 / 6 6 / 7 7 / 3 3", "7 7"),
        ("pairs", "10 10 / 9 9", "10 10"),
        ("pairs", "q q / Qs Qh", "q q / Qs Qh"),
        ("pairs", "2 2", "2 2"),
        ("trips", "K 5 / 3 7 / K J 4", ""),
        ("trips", "A A K / 2 2 2", "2 2 2"),
        ("trips", "J J / 9 9 / 6 6 4", "J J"),
        ("trips", "J J / J J 2", "J J 2"),
        ("trips", "J J 9 / J 10 J", "J 10 J"),
        ("sets", "2h 3h 4h 5h 6h / 2 2 7 8 9", "2 2 7 8 9"),
        ("sets", "9 9 2 2 K / 6 6 5 5 A", "9 9 2 2 K"),
        ("sets", "3 3 3 2 2 / 2 2 2 A A", "3 3 3 2 2"),
        ("full", "Ah 2c 3d 4s 5h / 2d 3c 4d 5s 6h", "2d 3c 4d 5s 6h"),
        ("full", "Qh Kc Ad 2s 3h / 4c 4d 7h 8c Td", "4c 4d 7h 8c Td"),
    ],
)
def test_the_best_hand_under_each_ranking_wins(ranking, given, best):
    assert poker.winning_hands(hands(given), ranking) == hands(best)


def test_a_board_of_two_higher_pairs_and_a_kicker_splits():
    both = hands("Kc Kd 8c 8d Qh 4h 4s / Kc Kd 8c 8d Qh Js 9s")
    assert poker.winning_hands(both) == both


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Ks 9d", "king high"),
        ("6s 6d", "a pair of sixes"),
        ("2s 2d 9c 9d Kh", "two pairs, nines and twos"),
        ("7s 7d 7c", "three sevens"),
        ("Ah 2c 3d 4s 5h", "a straight, five high"),
        ("2h 5h 9h Jh Ah", "a flush, ace high"),
        ("3s 3d 3c Ks Kd Kc 2c", "a full house, kings over threes"),
        ("Qs Qd Qc Qh 2c", "four queens"),
        ("5s 6s 7s 8s 9s Td As", "a straight flush, nine high"),
    ],
)
def test_a_hand_has_a_name(cards, name):
    assert FULL.of(read_cards(cards)).name == name


def test_the_short_fronts_give_the_first_of_equals_or_nothing():
    assert poker.winning_pair(["9h", "9s"], ["9c", "9d"]) == ["9h", "9s"]
    assert poker.winning_pair(["Q", "6"], ["J", "K"]) == []
    assert poker.winning_pair_from_array(hands("4 3 / 6 6 / 7 7")) == ["7", "7"]
    assert poker.winning_three_card_hand(hands("5 5 3 / 7 7 7")) == ["7", "7", "7"]


def test_a_seeded_deal_repeats_and_uses_each_card_once():
    deck = poker.shuffled_deck(Random(1))
    dealt, rest = poker.deal(deck, hands=9, cards=2)
    assert deck == poker.shuffled_deck(Random(1)) != poker.shuffled_deck()
    assert [len(hand) for hand in dealt] == [2] * 9
    assert sorted(sum(dealt, rest)) == sorted(map(str, DECK))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: poker.winning_pair(["K", "K", "K"], ["2", "2"]), "Hand 1: A hand has 2 cards"),
        (lambda: poker.winning_pair(["K", "K"], ["2", "X"]), "Hand 2: 'X' is not a card"),
        (lambda: poker.winning_pair(["Ks", "ks"], ["2", "2"]), "in the hand twice"),
        (lambda: poker.winning_pair("KK", "22"), "must be a list"),
        (lambda: poker.winning_pair_from_array([]), "at least one hand"),
        (lambda: poker.winning_hands(hands("K K K K Ks"), "sets"), "5 cards of rank K"),
        (lambda: poker.winning_hands(hands("K K"), "lowball"), "The ranking must be"),
        (lambda: poker.rank_hand(["A", "K", "Q", "J", "9"]), "Suits count"),
        (lambda: poker.deal(poker.shuffled_deck(), 11), "can't be dealt"),
        (lambda: poker.deal(["2c", "2c"], 1, 2), "in the deck twice"),
    ],
)
def test_bad_input_is_a_value_error(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_the_fronts_need_nothing_but_the_standard_library():
    code = "from games.poker import winning_pair; print(*winning_pair(['9', '9'], ['7', '7']))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT) == b"9 9\n"
