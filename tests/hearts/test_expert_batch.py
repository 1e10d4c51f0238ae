"""A batch has its own copy of the rules, which must agree with the real ones."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from games.engine.cards import read_cards
from games.hearts.expert import shapes
from games.hearts.expert.batch import Batch
from games.hearts.expert.choices import choice
from games.hearts.expert.features import turns as features
from games.hearts.expert.masks import JACK, QUEEN, SUIT_OF, cards_of, each_card, mask_of
from games.hearts.expert.policy import distinct, next_cards
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.options import HeartsOptions
from games.hearts.rules import RULES
from tests.hearts.positions import dealt, every_option, legal, lopsided, play, turns


def hands_of(*deals):
    return np.array([list(map(mask_of, deal.hands)) for deal in deals]).T


def batch_of(deal):
    return Batch.seen(RULES.view(deal, *RULES.waiting(deal)), hands_of(deal))


@every_option
def test_a_batch_offers_the_legal_cards_and_scores_as_the_rules_do(options):
    """Half of the cards are the network's, and the real rules would refuse a wrong one."""
    rng = Random(0)
    deals = [lopsided(options, rng) for _ in range(25)]
    batch = Batch.dealt(rule_masks(HeartsOptions(**options)), hands_of(*deals))
    while not batch.is_done:
        assert batch.seat.tolist() == [RULES.waiting(deal)[0] for deal in deals]
        assert batch.legal().tolist() == [mask_of(legal(deal)) for deal in deals]
        cards = next_cards(batch)
        cards[::2] = [mask_of([rng.choice(legal(deal))]) for deal in deals[::2]]
        deals = [play(deal, *cards_of(card)) for deal, card in zip(deals, cards, strict=True)]
        batch.play(cards)
    assert batch.scores().T.tolist() == [list(deal.points) for deal in deals]
    assert any(deal.moon is not None for deal in deals) != HeartsOptions(**options).simple


@pytest.mark.parametrize("options", [{}, {"rules": "simple"}], ids=str)
def test_a_batch_that_starts_from_a_view_is_the_one_that_played_up_to_it(options):
    states = [deal for deal, _ in turns(dealt(2, number=3, **options))]
    batch = Batch.dealt(rule_masks(states[0].options), hands_of(states[0]))
    for deal, later in pairwise(states):
        np.testing.assert_equal(vars(batch_of(deal)), vars(batch))
        batch.play((hands_of(deal) ^ hands_of(later)).sum(axis=0))


def test_cards_that_touch_are_one_choice_unless_one_of_them_scores_more():
    merged = 0
    for seed in range(4):
        for deal, view in turns(dealt(seed, number=3, jack_of_diamonds=True)):
            batch, expected = batch_of(deal), 0
            live, plain = int(batch.held[0] | batch.best[0]), mask_of(view.legal) & ~(QUEEN | JACK)
            for card in each_card(mask_of(view.legal)):
                next_down = max(each_card(live & SUIT_OF[card] & card - 1), default=0)
                expected |= 0 if card & plain and next_down & plain else card
            assert distinct(batch).tolist() == [expected]
            merged += expected != mask_of(view.legal)
    assert merged > 20


def test_the_network_is_told_the_same_however_the_hidden_cards_lie():
    for _, view in list(turns(dealt(3, number=3)))[:40:3]:
        batch = Batch.seen(view, choice(view, Random(0)).sample(2).hands)
        assert (batch.hands[:, 0] != batch.hands[:, 1]).any()
        seen = features(batch, batch.legal())
        np.testing.assert_equal(*seen.situations)
        np.testing.assert_equal(*np.split(seen.options, 2))


def test_a_suit_is_described_by_the_order_of_its_unplayed_cards_alone():
    def describe(mine, theirs, suit):
        masks = (np.array([mask_of(read_cards(each))]) for each in (mine, theirs))
        return shapes.describe(*masks)[0, suit].tolist()

    hearts = describe("2h 9h Ah", "3h Kh", 3)
    assert hearts == describe("4d 6d 9d", "5d 8d", 1) != describe("4d 6d 8d", "5d 9d", 1)
    assert hearts[:8] == pytest.approx([1, 2 / 6, 0, 0.2, 0.6, 1, 1, 0.5])
