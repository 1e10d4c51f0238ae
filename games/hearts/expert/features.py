"""What the network is told of a turn. All of it is known to the seat that is to move.

The weights are trained on these figures in this order, so any change here needs new ones.
"""

from typing import NamedTuple

import numpy as np
from numpy import bitwise_count as count

from games.hearts.expert.arrays import Floats, Integers, Masks, each_bit
from games.hearts.expert.batch import Batch
from games.hearts.expert.masks import (
    HEARTS,
    JACK,
    LOW_SPADES,
    QUEEN,
    SPADES,
    SUIT_SIZE,
    SUITS,
    TOP_SPADES,
    above,
)
from games.hearts.expert.shapes import FIGURES, describe
from games.hearts.state import SEATS, TRICKS, Passing

_SUITS = np.array(SUITS)


class Turns(NamedTuple):
    """A turn in each of many deals, and the cards to choose from in all of them."""

    situations: Floats
    """A row for each turn."""
    options: Floats
    """A row for each card, turn by turn."""
    cards: Masks
    turn: Integers
    """Which one each card belongs to."""
    starts: Integers
    """Where each turn's cards start."""


def turns(batch: Batch, offered: Masks) -> Turns:
    turn, index, starts = each_bit(offered)
    unseen = batch.held ^ batch.hand
    suits = describe(batch.hand, unseen)
    situations = _table(suits.reshape(len(offered), -1), _situation(batch, unseen))
    suit = index // SUIT_SIZE
    own_suit = suits.reshape(-1, FIGURES).take(len(SUITS) * turn + suit, axis=0)
    cards = 1 << index
    options = _table(own_suit, _option(batch, unseen, turn, cards, _SUITS.take(suit)))
    return Turns(situations, options, cards, turn, starts)


def _situation(batch: Batch, unseen: Masks) -> list[object]:
    rules, place, hand, trick = batch.rules, batch.place, batch.hand, batch.trick
    later = batch.voids[place + 1 :]
    penalised = batch.taken & (HEARTS | QUEEN) != 0
    takers = penalised.sum(axis=0)
    alone = penalised & (takers == 1) & rules.has_moon
    fallen = np.bitwise_or.reduce(batch.taken * alone)
    return [
        *(place == each and not batch.to_pass for each in range(SEATS)),
        batch.played / SEATS / TRICKS,
        batch.to_pass / 2,
        *(batch.to_pass and batch.passing is each for each in (Passing.LEFT, Passing.RIGHT)),
        rules.has_moon,
        batch.played < SEATS and not rules.barred_discards[0],
        rules.breakers & ~(hand | unseen) != 0,
        # The trick.
        batch.led == HEARTS,
        batch.led == SPADES,
        count(trick & HEARTS),
        trick & rules.queen != 0,
        trick & rules.jack != 0,
        count(unseen & batch.led) / np.float32(6),
        count(unseen & batch.led & -batch.best) / np.float32(4),
        (later & batch.led != 0).sum(axis=0),
        # The cards that score, and the spades around the queen.
        hand & rules.queen != 0,
        unseen & rules.queen != 0,
        hand & rules.jack != 0,
        unseen & rules.jack != 0,
        count(hand & LOW_SPADES) / np.float32(3),
        count(hand & TOP_SPADES),
        count(unseen & TOP_SPADES),
        # Who might shoot the moon.
        (takers == 0) & rules.has_moon,
        alone[place],
        alone.any(axis=0) & ~alone[place],
        alone[place + 1 :].any(axis=0),
        alone[batch.winner, np.arange(len(hand))] & (place > 0),
        count(fallen & HEARTS) / np.float32(5),
        fallen & QUEEN != 0,
    ]


def _option(batch: Batch, unseen: Masks, turn: Integers, card: Masks, suit: Masks) -> list[object]:
    rules, lower, higher = batch.rules, card - 1, -2 * card
    unseen = unseen.take(turn)
    mine, theirs = batch.hand.take(turn) & suit, unseen & suit
    under, over = count(theirs & lower), count(theirs & higher)
    follows = batch.led.take(turn) == suit
    later = batch.voids[batch.place + 1 :].take(turn, axis=1)
    return [
        under / np.float32(5),
        over / np.float32(5),
        under == 0,
        over == 0,
        (under + np.float32(0.5)) / (under + over + np.float32(1)),
        count(mine & lower) / np.float32(2),
        mine & lower == 0,
        mine & higher == 0,
        follows,
        follows & (card > batch.best.take(turn)),
        suit == HEARTS,
        card == rules.queen,
        card == rules.jack,
        (mine | theirs) & rules.queen != 0,
        (mine | theirs) & rules.jack != 0,
        (card & TOP_SPADES != 0) & (theirs & rules.queen != 0),
        (card & above(JACK) != 0) & (theirs & rules.jack != 0),
        (later & suit != 0).sum(axis=0),
    ]


def _table(first: Floats, columns: list[object]) -> Floats:
    """A column may be one value for every row. They are filled as rows, which is quicker."""
    width = first.shape[1]
    table = np.empty((width + len(columns), len(first)), np.float32)
    table[:width] = first.T
    for row, column in zip(table[width:], columns, strict=True):
        row[:] = column
    return table.T
