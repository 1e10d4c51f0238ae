"""Antes, side pots during play, hands that are turned up, and the fold of an absent player."""

from itertools import combinations
from random import Random

import pytest

from games.engine.cards import DECK, read_cards, without
from games.poker import dealer
from games.poker.chances import SAMPLES, chances
from games.poker.facts import Acted, Action, Bet, Muck, Swap
from games.poker.odds import Chance
from games.poker.pots import OpenPot
from games.poker.rankings import FULL
from games.poker.rules import RULES
from games.poker.variants import VARIANTS, Stage
from games.records.scene import scene
from tests.poker.contract import disguise
from tests.poker.pages import played, words
from tests.poker.positions import (
    after,
    checked_down,
    dealt,
    go_on,
    move,
    opening,
    states,
    table,
    wild,
)


def with_ante(stacks, ante):
    return go_on(RULES.after(table(stacks), opening(stacks, ante=ante)))


def only(hand, chosen):
    """The hand after this move alone, before the dealer does anything."""
    return RULES.after(hand, RULES.play(hand, RULES.waiting(hand)[0], chosen))


def hands(text):
    return tuple(map(read_cards, text.split("/")))


def test_with_3_chips_and_an_ante_of_5_i_am_all_in_and_can_win_9():
    hand = with_ante([3, 500, 500], 5)
    assert (hand.players[0].stack, hand.players[0].bet) == (0, 0)
    assert RULES.view(hand, 0).open_pots[0] == OpenPot(9, (0, 1, 2))
    hand = checked_down(after(hand, "call"))
    assert RULES.scores(hand) == (9, 501, 493)


def test_the_header_the_felt_and_the_log_tell_of_antes_and_side_pots(people, ann):
    shown = scene(played(people, [3, 500, 500], "call", ante=5), ann)
    assert words(shown, "round").endswith("blinds 1/2, ante 5")
    assert words(shown, "side-pots") == "Main 9 Side 8"
    assert words(shown, "events") == (
        "You paid an ante of 3. Bob paid an ante of 5. Cyd paid an ante of 5. "
        "Bob posted the big blind, 2. Cyd called 2. "
        "Main pot: 9, open to You, Bob, Cyd Side pot 1: 8, open to Bob, Cyd"
    )
    shown = scene(played(people, [50, 50], "", ante=2), ann)
    assert words(shown, "events").startswith("Everyone paid an ante of 2. Bob posted the small")


def test_a_bet_that_is_still_to_be_called_makes_no_side_pot():
    assert RULES.view(after(dealt([50, 500, 500]), "20"), 0).open_pots == ()


def test_an_uncalled_bet_is_no_side_pot():
    hand = only(after(dealt([50, 500]), "500"), Bet(Action.CALL))
    assert RULES.view(hand, 0).open_pots == ()


@pytest.mark.parametrize("last_stack", [30, 50, 1000])
def test_an_all_in_that_nobody_has_matched_is_no_side_pot_while_someone_is_to_act(last_stack):
    hand = after(dealt([50, last_stack, 500]), "500 call")
    assert RULES.waiting(hand)
    assert RULES.view(hand, 0).open_pots == ()


def test_a_seat_that_loses_its_last_chip_is_knocked_out(people, ann):
    match = played(people, [50, 50], "50 call", "Ah Ad / 7c 2d", "Ks 9h 5c 4d Js")
    shown = scene(match, ann)
    assert [words(shown, f"tag-{seat}") for seat in range(2)] == ["+100", "Knocked out"]


def test_an_absent_player_folds_even_when_checking_is_free():
    hand = after(dealt([50, 50]), "call")
    assert RULES.on_absence(RULES.view(hand, 0), Random(0)) == Muck()
    [fact] = RULES.play(hand, 0, Muck())
    assert fact == Acted(0, Action.FOLD, 0)
    assert RULES.recall(hand, fact) == Muck()
    hand = move(hand, Muck())
    assert RULES.scores(hand) == (48, 52)
    assert RULES.view(hand, 1).players[0].cards == ()


def test_hands_are_turned_up_with_the_last_call_and_a_folded_hand_is_not():
    hand = after(dealt([50, 50, 50]), "50 fold")
    assert not RULES.view(hand, None).is_face_up
    hand = only(hand, Bet(Action.CALL))
    watched, folders = RULES.view(hand, None), RULES.view(hand, 0)
    assert (watched.board, [len(each.cards) for each in watched.players]) == ((), [0, 2, 2])
    assert [each.chance for each in folders.players] == [each.chance for each in watched.players]


def test_an_all_in_stays_hidden_while_two_others_can_still_bet():
    view = RULES.view(after(dealt([50, 500, 500]), "50 call call"), None)
    assert view.stage is Stage.FLOP
    assert not any(each.cards or each.chance for each in view.players)


def test_in_a_draw_game_the_hands_are_turned_up_only_after_the_draw():
    hand = after(dealt([50, 50], variant="pairs"), "50 call")
    assert (hand.stage, RULES.view(hand, None).is_face_up) == (Stage.DRAW, False)
    hand = only(hand, Swap())
    assert not any(each.cards for each in RULES.view(hand, None).players)
    view = RULES.view(only(hand, Swap()), None)
    assert [str(each.chance.label) for each in view.players] == ["100%", "0%"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_random_play_hands_lie_open_only_when_no_move_follows(variant):
    rng, opened = Random(5), 0
    for _ in range(8):
        was_open = False
        for hand in states(table([200, 400, 600], variant=variant, hands=10), wild, rng):
            view = RULES.view(hand, None)
            assert view == RULES.view(disguise(hand, None, rng), None)
            assert not was_open or view.is_face_up or hand.is_done
            assert sum(pot.chips for pot in view.open_pots) <= view.pot
            was_open = view.is_face_up
            opened += was_open
            if was_open and hand.stage is hand.variant.course[-1]:
                paid = RULES.after(hand, dealer.go_on(hand)).awards
                best = {n for n, each in enumerate(view.players) if each.chance and has_hope(each)}
                assert best == {award.seat for award in paid if award.pot == 0}
    assert opened


def has_hope(player):
    return player.chance.wins or player.chance.splits


def test_chances_on_the_flop_agree_with_the_ranking_on_every_board():
    held, board = hands("Ah Kh / Qs Qd / Ad Kc"), read_cards("Th Jh 2c")
    counts = [[0, 0] for _ in held]
    for rest in combinations(without(DECK, sum(held, board)), 2):
        strengths = [FULL.of(each + board + rest) for each in held]
        best = [n for n, each in enumerate(strengths) if each == max(strengths)]
        for seat in best:
            counts[seat][len(best) > 1] += 1
    assert chances("holdem", held, board) == tuple(Chance(*each, 903, True) for each in counts)


def test_chances_before_the_flop_are_a_sample_that_repeats_itself():
    aces, _ = found = chances.__wrapped__("holdem", hands("As Ah / Kd Kc"), ())
    assert found == chances.__wrapped__("holdem", hands("As Ah / Kd Kc"), ())
    assert (aces.boards, aces.is_exact) == (SAMPLES, False)
    assert aces.wins / aces.boards == pytest.approx(0.81, abs=0.02)


@pytest.mark.parametrize(
    ("chance", "label"),
    [
        (Chance(0, 0, 44, True), "0%"),
        (Chance(0, 0, 3000, False), "<1%"),
        (Chance(989, 0, 990, True), ">99%"),
        (Chance(0, 44, 44, True), "Split 100%"),
        (Chance(22, 11, 44, True), "50%, split 25%"),
        (Chance(22, 1, 44, True), "50%"),
    ],
)
def test_only_what_is_certain_is_called_certain(chance, label):
    assert str(chance.label) == label
