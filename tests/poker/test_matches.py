import hmac
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from games.engine.cards import shuffled
from games.engine.chance import DealersChance
from games.engine.seats import places
from games.poker import dealer
from games.poker.rules import RULES
from games.poker.variants import VARIANTS
from tests.poker.positions import after, dealt, states, table, wild


def next_hand(hand):
    return RULES.after(hand, RULES.deal(hand, Random(0)))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_chips_are_conserved_and_no_card_is_dealt_twice_after_every_step(variant):
    for seed in range(24):
        seats = variant.seats[seed % len(variant.seats)]
        big_blinds = {}
        for hand in states(table([1000] * seats, variant=variant.key), wild, Random(seed)):
            in_pot = sum(each.paid for each in hand.players) - sum(a.amount for a in hand.awards)
            assert sum(each.stack for each in hand.players) + in_pot == 1000 * seats
            assert sum(RULES.scores(hand)) == 1000 * seats
            assert min(each.stack for each in hand.players) >= 0
            assert in_pot == 0 or not hand.is_done
            assert {len(each.cards) for each in hand.players} <= {0, variant.cards}
            cards = [*hand.board, *(card for each in hand.players for card in each.cards)]
            assert len(cards) == len(set(cards))
            big_blinds[hand.number] = hand.opened.big_seat
        assert max(RULES.scores(hand)) == 1000 * seats
        assert all(first != second for first, second in pairwise(big_blinds.values()))


@pytest.mark.parametrize("seats", [2, 3, 9])
def test_the_first_button_is_the_draw_after_the_shuffle_and_leaves_the_deck_as_it_was(seats):
    buttons = set()
    for seed in map(str, range(60)):
        _, opened, first, *_ = RULES.deal(table([1000] * seats), DealersChance(seed, ["a"], 1))
        lot = hmac.digest(seed.encode(), b"a:1:52", "sha256")
        assert opened.button == int.from_bytes(lot) % seats
        assert first.seat == (opened.button + 1) % seats
        assert opened.stock == shuffled(DealersChance(seed, ["a"], 1))[2 * seats :]
        buttons.add(opened.button)
    assert buttons == set(range(seats))


def test_the_button_skips_a_seat_with_no_chips():
    hand = replace(table([0, 50, 50, 50]), number=1, opened=dealt([9] * 4).opened)
    hand = RULES.after(hand, dealer.next_hand(hand, Random(0)))
    assert (hand.opened.button, hand.opened.small_seat, hand.opened.big_seat) == (1, 2, 3)


@pytest.mark.parametrize(("stacks", "button"), [([0, 9, 9], 1), ([9, 9, 0], 1), ([9, 0, 9], 0)])
def test_when_three_become_two_the_last_big_blind_takes_the_button(stacks, button):
    last = replace(table(stacks), number=1, opened=dealt([9] * 3).opened)
    opened = dealer.next_hand(last, Random(0))[1]
    assert (opened.button, opened.small_seat) == (button, button)
    assert opened.big_seat != last.opened.big_seat


@pytest.mark.parametrize(
    ("every", "number", "small_blind"),
    [(10, 10, 10), (10, 11, 20), (10, 31, 80), (20, 21, 20), (0, 999, 10), (10, 1000, 2000)],
)
def test_the_blinds_rise(every, number, small_blind):
    last = replace(table([1000] * 2, blinds_double_every=every), number=number - 1)
    assert dealer.small_blind(last) == small_blind


@pytest.mark.usefixtures("_last_seat_has_the_button")
def test_a_match_of_ten_hands_ends_after_the_tenth():
    folding = states(table([1000] * 3, hands=10), RULES.on_timeout, Random(0))
    *_, hand = folding
    assert (hand.number, RULES.scores(hand)) == (10, (990, 1010, 1000))


def test_those_who_bust_together_are_placed_by_their_stacks_and_stay_so():
    hand = after(dealt([100, 30, 500, 60]), "100 call call call")
    assert places(RULES.standings(hand)) == (2, 4, 1, 3)
    assert places(RULES.standings(next_hand(next_hand(hand)))) == (2, 4, 1, 3)
    assert [RULES.is_out(hand, seat) for seat in range(4)] == [False, True, False, True]


def test_someone_who_is_all_in_is_not_yet_out():
    assert not RULES.is_out(after(dealt([100, 100, 30]), "30"), 2)


def test_the_table_hurries_once_every_person_has_folded():
    hand = after(dealt([100] * 4), "fold")
    assert 5 * RULES.pause(hand, people=[2]) < RULES.pause(hand, people=[2, 3])
