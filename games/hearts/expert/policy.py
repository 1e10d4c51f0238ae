"""Passing and playing in a whole batch of deals at once, without search."""

from collections.abc import Callable

import numpy as np

from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.batch import Batch
from games.hearts.expert.features import Turns, turns
from games.hearts.expert.masks import EVERY_CARD, HEARTS, SUITS, lowest
from games.hearts.expert.network import trained
from games.hearts.expert.rule_masks import RuleMasks
from games.hearts.state import PASS_SIZE, SEATS, Passing

Policy = Callable[[Batch, Integers, Masks], Masks]
"""Given the deals of a batch in which there is a choice, and their offers, it picks one of each."""

_TWOS = sum(map(lowest, SUITS))


def by_network(batch: Batch, deals: Integers, offered: Masks) -> Masks:
    seen = turns(batch.select(deals), offered)
    return seen.cards.take(favourites(seen, trained().likings(seen)))


def favourites(seen: Turns, likings: Floats) -> Integers:
    """Which card is liked most in each turn. The index rides in the low bits of the liking."""
    keys = (likings * 4096).astype(np.int64) << 32 | np.arange(len(likings))
    return np.maximum.reduceat(keys, seen.starts) & 0xFFFFFFFF


def distinct(batch: Batch) -> Masks:
    """The legal cards. Of those that touch, with no live card between them, only the lowest."""
    legal = batch.legal()
    if batch.to_pass:
        return legal
    plain = legal & ~(batch.rules.queen | batch.rules.jack)
    gone = EVERY_CARD & ~(batch.held | batch.best | _TWOS)
    # The carry of this sum runs through the cards that are gone, and stops at the next live one.
    next_up = (plain << 1) + gone
    touching: Masks = next_up & plain & ~_TWOS
    return legal & ~touching


def next_cards(batch: Batch, policy: Policy = by_network) -> Masks:
    offered = distinct(batch)
    cards = offered & -offered
    matters = (batch.held | batch.trick) & (HEARTS | batch.rules.queen | batch.rules.jack) != 0
    if len(deals := np.flatnonzero(matters & (cards != offered))):
        cards[deals] = policy(batch, deals, offered.take(deals))
    return cards


def play_out(batch: Batch, policy: Policy = by_network) -> Integers:
    """Finishes the deals, and gives each seat's score in each."""
    while not batch.is_done:
        batch.play(next_cards(batch, policy))
    return batch.scores()


def about_to_pass(rules: RuleMasks, hands: Masks, passing: Passing) -> Batch:
    """Each of these hands is first in a deal of its own. The next place stands for the others."""
    dealt = np.zeros((SEATS, len(hands)), np.int64)
    dealt[0], dealt[1] = hands, EVERY_CARD ^ hands
    batch = Batch.dealt(rules, dealt, leader=np.zeros_like(hands))
    batch.passing = passing
    batch.to_pass = PASS_SIZE - (EVERY_CARD.bit_count() // SEATS - int(hands[0]).bit_count())
    return batch


def passes(rules: RuleMasks, hands: Masks, passing: Passing, policy: Policy = by_network) -> Masks:
    """What each hand passes, chosen one card at a time."""
    kept = hands.ravel()
    for _ in range(PASS_SIZE):
        kept = kept ^ next_cards(about_to_pass(rules, kept, passing), policy)
    return hands ^ kept.reshape(hands.shape)


def after_passing(hands: Masks, passed: Masks, passing: Passing) -> Masks:
    """Both have a row for each seat."""
    return hands ^ passed | passed[[passing.giver(seat) for seat in range(SEATS)]]
