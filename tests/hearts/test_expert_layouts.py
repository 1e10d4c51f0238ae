from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import log
from random import Random

import numpy as np
import pytest

from games.engine.cards import DECK, read_card, read_cards
from games.hearts.expert import layouts
from games.hearts.expert.certainties import ruled_out
from games.hearts.expert.choices import choice
from games.hearts.expert.layouts import Dealer
from games.hearts.expert.masks import BITS, CLUBS, HEARTS, PENALTIES, QUEEN, each_card, mask_of
from games.hearts.expert.tells import log_odds
from games.hearts.legacy.sampling import Sampler
from games.hearts.rules import RULES
from games.hearts.state import Passing
from tests.hearts.positions import (
    CLEAN_TRICK,
    after,
    dealt,
    one_suit_each,
    position,
    swapped,
    turns,
)


def todays(deal, seat, count=50):
    dealer = Dealer(RULES.view(deal, seat), seat)
    return dealer.some(count, np.random.default_rng(0)).hands.T.tolist()


def legacy(deal, seat, count=50):
    sampler, rng = Sampler(RULES.view(deal, seat), seat), Random(0)
    return [sampler.sample(rng) for _ in range(count)]


@pytest.fixture(params=[todays, legacy])
def samples(request):
    return request.param


@pytest.mark.parametrize("number", range(3), ids=list(Passing)[:3])
def test_samples_keep_hand_sizes_shown_voids_and_the_cards_that_i_passed(samples, number):
    voids = set()
    for deal, view in turns(dealt(number, number)):
        if view.is_passing:
            continue
        if view.trick and view.trick[-1].card.suit != view.trick[0].card.suit:
            voids.add((view.trick[-1].seat, view.trick[0].card.suit))
        real = list(map(mask_of, deal.hands))
        for hands in samples(deal, view.seat, 5):
            assert sum(hands) == sum(real)
            assert hands[view.seat] == real[view.seat]
            for hand, true in zip(hands, real, strict=True):
                assert hand.bit_count() == true.bit_count()
                assert hand & mask_of(view.passed) == true & mask_of(view.passed)
            for seat, suit in voids:
                assert not hands[seat] & mask_of(card for card in DECK if card.suit == suit)
    assert voids


def test_a_heart_led_before_they_are_broken_shows_a_hand_of_hearts(samples):
    deal = after(swapped(one_suit_each(), "Ac", "2h"), "2c 2d 2s Ac 3h")
    assert all(not hands[3] & ~HEARTS for hands in samples(deal, 1))


def test_points_on_the_first_trick_show_a_hand_of_points_unless_they_are_allowed(samples):
    strict = after(one_suit_each(), "2c 2d 2s 2h")
    assert all(not hands[3] & ~PENALTIES for hands in samples(strict, 0))
    free = after(one_suit_each(first_trick_points=True), "2c 2d 2s 2h")
    assert any(hands[3] & ~PENALTIES for hands in samples(free, 0))


def test_an_early_heart_in_simple_hearts_shows_a_hand_of_hearts(samples):
    deal = after(one_suit_each(rules="simple"), "2c 2d 2s 2h")
    assert all(not hands[3] & ~HEARTS for hands in samples(deal, 0))


def test_with_no_clues_a_card_is_as_likely_in_each_hand(samples):
    dealings = samples(one_suit_each("dcsh"), 1, 900)
    for card in map(BITS.get, read_cards("2d Qs Ah")):
        holders = Counter(seat for hands in dealings for seat in range(4) if hands[seat] & card)
        assert all(250 < holders[seat] < 350 for seat in (0, 2, 3))


def test_by_the_legacy_clues_a_player_who_could_have_thrown_the_queen_probably_lacks_her():
    deal = after(swapped(one_suit_each(first_trick_points=True), "3c", "2s"), "2c 2d")
    assert 0 < sum(bool(hands[1] & QUEEN) for hands in legacy(deal, 3, 300)) < 45


def late(seed, cards_in_hand):
    return next(turn for turn in turns(dealt(seed)) if len(turn[1].hand) == cards_in_hand)


@pytest.mark.parametrize("seed", range(4))
def test_every_layout_that_the_rules_allow_is_listed_once(seed):
    deal, view = late(seed, 2)
    dealer, out, allowed = Dealer(view, view.seat), ruled_out(view), set()
    for order in permutations(each_card(dealer.hidden)):
        pairs = iter(map(sum, zip(order[::2], order[1::2], strict=True)))
        hands = tuple(dealer.hand if seat == view.seat else next(pairs) for seat in range(4))
        if not any(hands[seat] & out[seat] for seat in range(4) if seat != view.seat):
            allowed.add(hands)
    listed = list(map(tuple, dealer.every().hands.T.tolist()))
    assert sorted(listed) == sorted(allowed)
    assert dealer.count == len(listed)
    assert tuple(map(mask_of, deal.hands)) in listed


def test_layouts_are_sampled_as_often_as_their_chances_say():
    _, view = late(1, 3)
    dealer = Dealer(view, view.seat)
    every, some = dealer.every(), dealer.some(20_000, np.random.default_rng(0))
    assert every.chances.max() > 2 * every.chances.min()
    for card in each_card(dealer.hidden):
        assert (some.hands & card != 0) @ some.chances == pytest.approx(
            (every.hands & card != 0) @ every.chances, abs=0.015
        )


def test_the_tells_make_the_true_holders_likelier_than_the_rules_alone_do(monkeypatch):
    looks = [turn for seed in range(8) for turn in list(turns(dealt(seed, seed)))[10:40:7]]

    def surprise():
        total = 0
        for deal, view in looks:
            hands = np.array(todays(deal, view.seat, 400))
            for seat, hand in enumerate(deal.hands):
                total -= sum(log(np.mean(hands[:, seat] & BITS[card] != 0)) for card in hand)
        return total

    with_tells = surprise()
    monkeypatch.setattr(layouts, "log_odds", lambda view: np.zeros((4, 52)))
    assert with_tells < 0.95 * surprise()


def odds_of(card, view, seat):
    """That this seat holds it, beside the other two."""
    odds = log_odds(view)[:, BITS[read_card(card)].bit_length() - 1]
    return np.exp(odds[seat] - np.delete(odds, [seat, view.seat]).mean())


def test_a_player_who_ducks_low_probably_has_nothing_higher_that_would_have_ducked():
    view = RULES.view(position("2d 2h", "Kh 3h", earlier=[CLEAN_TRICK]), 2)
    assert odds_of("Th", view, 1) < 1 < odds_of("Ah", view, 1)


@pytest.mark.parametrize("trick", ["Ad Kh", "As Js"])
def test_a_player_who_could_have_thrown_the_queen_probably_lacks_her(trick):
    view = RULES.view(position("2d 2h", trick, earlier=[CLEAN_TRICK]), 2)
    assert 0 < odds_of("Qs", view, 1) < 0.4


def test_a_player_who_passes_middling_diamonds_probably_kept_no_higher_one():
    deal = one_suit_each(passing=Passing.LEFT)
    view = replace(
        RULES.view(deal, 0),
        is_passing=False,
        passed=read_cards("Qc Kc Ac"),
        received=read_cards("6d 7d 9d"),
    )
    assert odds_of("Kd", view, Passing.LEFT.giver(0)) < 0.5


@pytest.mark.parametrize("passing", list(Passing)[:3])
def test_an_imagined_pass_goes_the_right_way(passing, monkeypatch):
    seen = []

    def play_out(batch):
        seen.extend(batch.by_seat(batch.hands)[:, 0].tolist())
        return batch.scores()

    monkeypatch.setattr("games.hearts.expert.choices.play_out", play_out)
    pass_choice = choice(RULES.view(one_suit_each(passing=passing), 0), Random(0))
    cards = mask_of(read_cards("Qc Kc Ac"))
    pass_choice.endings([cards], pass_choice.sample(1))
    assert [hand.bit_count() for hand in seen] == [13] * 4
    for seat in (1, 2, 3):
        assert seen[seat] & CLUBS == (cards if passing.giver(seat) == 0 else 0)
