"""What each pass and play hints about the other cards in the same hand.

Someone who ducks with a three seldom holds a higher card that would have ducked too, and someone
who passes a low diamond is often out of them. A table has a row for each kind of act, and a column
for each way that a hidden card can stand to it. `training` fits its numbers, which are log odds.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK
from games.hearts.expert.arrays import Floats, Integers
from games.hearts.expert.masks import BITS, HEARTS, SPADES, SUIT_OF, SUIT_SIZE, Mask
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.state import SEATS
from games.hearts.view import View

WEIGHTS = Path(__file__).with_name("tells.npy")

Act = IntEnum("Act", "GAVE WAS_GIVEN LED DUCKED OVERTOOK TOOK DISCARDED", start=0)
KINDS = 13
"""Of card: four heights of hearts and of plain cards, four of spades, and the jack."""
STANDINGS = 5
"""A hidden card is of another suit. Or it is higher or lower, and would or wouldn't have won."""
SHAPE = len(Act), 2, KINDS, STANDINGS, KINDS

_CARDS = 1 << np.arange(len(DECK))
_HEIGHTS = np.tile([0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3], len(DECK) // SUIT_SIZE)


class Sign(NamedTuple):
    seat: int
    act: Act
    card: Mask
    best: Mask = 0
    """The card that was taking the trick."""
    for_points: bool = False
    """The trick held some."""
    queen: Mask = 0
    """Empty once she has been played."""


def log_odds(view: View) -> Floats:
    """Of each seat holding each card. They mean something only beside each other."""
    seats, cells = read(view)
    found: Floats = (np.arange(SEATS)[:, None] == seats) @ _fitted().take(cells)
    return found


def read(view: View) -> tuple[Integers, Integers]:
    """For each sign, who gave it, and the cell of the table that it picks for each card."""
    signs = [sign for sign in _signs(view) if sign.seat != view.seat]
    columns = np.array(signs, np.int64).reshape(-1, len(Sign._fields)).T[..., None]
    seat, act, card, best, for_points, queen = columns
    jack, index = rule_masks(view.options).jack, np.bitwise_count(card - 1)
    same_suit = index // SUIT_SIZE == np.arange(len(DECK)) // SUIT_SIZE
    standings = same_suit * (1 + (card < _CARDS) + 2 * (best < _CARDS))
    kinds = np.where(queen, _kinds(queen.max(initial=0), jack), _kinds(0, jack))
    kind = np.take_along_axis(kinds, index, axis=1)
    return seat.ravel(), np.ravel_multi_index((act, for_points, kind, standings, kinds), SHAPE)


def _signs(view: View) -> Iterator[Sign]:
    queen = rule_masks(view.options).queen
    if view.received and view.seat is not None:
        receiver = next(seat for seat in range(SEATS) if view.passing.giver(seat) == view.seat)
        for received, passed in zip(view.received, view.passed, strict=True):
            yield Sign(view.passing.giver(view.seat), Act.GAVE, BITS[received], queen=queen)
            yield Sign(receiver, Act.WAS_GIVEN, BITS[passed], queen=queen)
    for plays in [*(trick.plays for trick in view.tricks), view.trick]:
        best, for_points = 0, False
        for place, play in enumerate(plays):
            act = _act(card := BITS[play.card], best, is_last=place == SEATS - 1)
            yield Sign(play.seat, act, card, 0 if act is Act.DISCARDED else best, for_points, queen)
            best = best if act in (Act.DUCKED, Act.DISCARDED) else card
            for_points |= bool(card & (HEARTS | queen))
            queen &= ~card


def _act(card: Mask, best: Mask, is_last: bool) -> Act:
    if not best:
        return Act.LED
    if not card & SUIT_OF[best]:
        return Act.DISCARDED
    if card < best:
        return Act.DUCKED
    return Act.TOOK if is_last else Act.OVERTOOK


@cache
def _kinds(queen: Mask, jack: Mask) -> Integers:
    """While the queen is out, a spade is low, middling, the queen or above her."""
    kinds = _HEIGHTS + 4 * (_CARDS & HEARTS != 0)
    if queen:
        spades = 8 + (_HEIGHTS > 1) + (queen <= _CARDS) + (queen < _CARDS)
        kinds = np.where(_CARDS & SPADES, spades, kinds)
    return np.where(jack == _CARDS, KINDS - 1, kinds)


@cache
def _fitted() -> Floats:
    table: Floats = np.load(WEIGHTS)
    return table
