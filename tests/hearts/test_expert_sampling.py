from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine.cards import DECK, read_card, read_cards
from games.hearts import bots
from games.hearts.expert.decisions import Plan, decision
from games.hearts.expert.masks import BITS, CLUBS, HEARTS, PENALTIES, QUEEN, mask_of
from games.hearts.expert.sampling import Sampler
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import Passing, PlayCard
from tests.hearts.positions import one_suit_each


def dealt(seed, number=0, **options):
    before = replace(RULES.start(HeartsOptions(**options), 4), number=number)
    return RULES.after(before, RULES.deal(before, Random(seed)))


def turns(deal):
    """Each state of a deal among medium bots, with the view of the seat on turn."""
    while waiting := RULES.waiting(deal):
        view = RULES.view(deal, waiting[0])
        yield deal, view
        deal = RULES.after(deal, RULES.play(deal, view.seat, bots.medium(view, Random(0))))


def after(deal, cards):
    for card in read_cards(cards):
        deal = RULES.after(deal, RULES.play(deal, *RULES.waiting(deal), PlayCard(card)))
    return deal


def swapped(deal, first, second):
    swap = {read_card(first): read_card(second), read_card(second): read_card(first)}
    return replace(deal, hands=tuple(tuple(swap.get(c, c) for c in hand) for hand in deal.hands))


def samples(deal, seat, count=50):
    sampler, rng = Sampler(RULES.view(deal, seat), seat), Random(0)
    return [sampler.sample(rng) for _ in range(count)]


@pytest.mark.parametrize("number", range(3), ids=list(Passing)[:3])
def test_samples_keep_hand_sizes_shown_voids_and_the_cards_that_i_passed(number):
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


def test_a_heart_led_before_they_are_broken_shows_a_hand_of_hearts():
    deal = after(swapped(one_suit_each(), "Ac", "2h"), "2c 2d 2s Ac 3h")
    assert all(not hands[3] & ~HEARTS for hands in samples(deal, 1))


def test_points_on_the_first_trick_show_a_hand_of_points_unless_they_are_allowed():
    strict = after(one_suit_each(), "2c 2d 2s 2h")
    assert all(not hands[3] & ~PENALTIES for hands in samples(strict, 0))
    free = after(one_suit_each(first_trick_points=True), "2c 2d 2s 2h")
    assert any(hands[3] & ~PENALTIES for hands in samples(free, 0))


def test_an_early_heart_in_simple_hearts_shows_a_hand_of_hearts():
    deal = after(one_suit_each(rules="simple"), "2c 2d 2s 2h")
    assert all(not hands[3] & ~HEARTS for hands in samples(deal, 0))


def test_with_no_clues_a_card_is_as_likely_in_each_hand():
    dealings = samples(one_suit_each("dcsh"), 1, 900)
    for card in map(BITS.get, read_cards("2d Qs Ah")):
        holders = Counter(seat for hands in dealings for seat in range(4) if hands[seat] & card)
        assert all(250 < holders[seat] < 350 for seat in (0, 2, 3))


def test_a_player_who_could_have_thrown_the_queen_probably_lacks_her():
    deal = after(swapped(one_suit_each(first_trick_points=True), "3c", "2s"), "2c 2d")
    assert 0 < sum(bool(hands[1] & QUEEN) for hands in samples(deal, 3, 300)) < 45


@pytest.mark.parametrize("passing", list(Passing)[:3])
def test_an_imagined_pass_goes_the_right_way(passing, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "games.hearts.expert.decisions.play_out", lambda start, hands, *_: seen.append(hands)
    )
    view = RULES.view(one_suit_each(passing=passing), 0)
    choice = decision(view, Random(0))
    plan = Plan(mask_of(read_cards("Qc Kc Ac")))
    choice.ending(plan, choice.sample())
    [hands] = seen
    assert [hand.bit_count() for hand in hands] == [13] * 4
    for seat in (1, 2, 3):
        assert hands[seat] & CLUBS == (plan.cards if passing.giver(seat) == 0 else 0)
