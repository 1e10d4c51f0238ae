"""The last tricks, held against a slow search that uses the real rules."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.hearts.expert.batch import Batch
from games.hearts.expert.choices import choice
from games.hearts.expert.endgame import solve
from games.hearts.expert.masks import cards_of
from games.hearts.expert.policy import distinct, next_cards
from games.hearts.expert.stakes import Stakes
from games.hearts.rules import RULES
from games.hearts.state import plays_of
from tests.hearts.positions import dealt, legal, play, turns
from tests.hearts.test_expert_batch import batch_of


def cost_after(card, deals, seat, stakes):
    """`deals` look alike to the seat, and each comes with its chance."""
    total, sights = 0, defaultdict(list)
    for deal, chance in deals:
        deal = play(deal, card)
        while not deal.is_done and RULES.waiting(deal) != (seat,):
            cards = legal(deal)
            deal = play(deal, *(cards_of(next_cards(batch_of(deal))[0]) if cards[1:] else cards))
        if deal.is_done:
            total += chance * stakes[deal.points]
        else:
            sights[tuple(plays_of(deal.tricks, deal.trick))].append((deal, chance))
    for alike in sights.values():
        cards = cards_of(distinct(batch_of(alike[0][0]))[0])
        total += min(cost_after(each, alike, seat, stakes) for each in cards)
    return total


def an_ending_where_a_look_would_help():
    """It has few enough layouts for the slow search."""
    for seed in range(200):
        for deal, view in turns(dealt(seed, number=3)):
            if len(view.hand) == 4 and len(view.legal) > 1 and view.has_points_left:
                found = choice(view, Random(0))
                if found.dealer.count < 60:
                    layouts, card = found.dealer.every(), min(found.candidates())
                    batch, each_its_own = Batch.seen(view, layouts.hands), layouts.chances.argsort()
                    batch.play(np.full_like(each_its_own, card))
                    looking = solve(batch, view.seat, each_its_own, layouts.chances, found.costs)
                    blind = found.endings([card], layouts)[:, 0]
                    if (found.costs(blind) - found.costs(looking)) @ layouts.chances > 0.05:
                        return deal, view, found
    raise AssertionError("No ending was found.")


def test_the_last_tricks_cost_what_the_best_line_does_with_no_look_at_the_cards():
    deal, view, found = an_ending_where_a_look_would_help()
    layouts, moves, stakes = found.dealer.every(), list(found.candidates()), Stakes(view, view.seat)
    deals = [
        (replace(deal, hands=tuple(map(cards_of, hands))), chance)
        for hands, chance in zip(layouts.hands.T.tolist(), layouts.chances, strict=True)
    ]
    assert found.costs(found.endings(moves, layouts)) @ layouts.chances == pytest.approx(
        [cost_after(*cards_of(move), deals, view.seat, stakes) for move in moves]
    )


def test_three_tricks_are_always_solved_and_a_whole_deal_never():
    for _, view in turns(dealt(0)):
        if len(view.hand) <= 3 or len(view.hand) >= 8:
            assert choice(view, Random(0)).is_solvable() == (len(view.hand) <= 3)
