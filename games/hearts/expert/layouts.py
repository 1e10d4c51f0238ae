"""Ways that the hidden cards might lie."""

from typing import NamedTuple

import numpy as np

from games.engine.seats import clockwise
from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.certainties import ruled_out
from games.hearts.expert.masks import EVERY_CARD, each_card, mask_of
from games.hearts.expert.tells import log_odds
from games.hearts.state import SEATS, plays_of
from games.hearts.view import View

_ONE_MORE = np.eye(SEATS - 1, 2, dtype=int)
"""What a card for each of the other three seats adds to the counts of the first two."""


class Layouts(NamedTuple):
    hands: Masks
    """A row for each seat, and a column for each layout."""
    chances: Floats
    is_complete: bool = False
    """They are all that there are, and not a sample."""


class Dealer:
    """Deals the hidden cards to fit what is certain, each layout as often as the tells suggest.

    It first weighs every way to finish from every part-dealt state, so it never hits a dead end.
    """

    def __init__(self, view: View, seat: int) -> None:
        played = mask_of(play.card for play in plays_of(view.tricks, view.trick))
        self.hand = mask_of(view.hand)
        self.hidden = EVERY_CARD ^ self.hand ^ played
        self._seat, *self._others = clockwise(seat, SEATS)
        self._room = np.array(view.cards_held)[self._others[:2]]
        self._cards = np.array(list(each_card(self.hidden)), np.int64)
        is_possible = self._cards[:, None] & np.array(ruled_out(view))[self._others] == 0
        tells = log_odds(view)[self._others].T[np.bitwise_count(self._cards - 1)]
        self._odds = is_possible * np.exp(tells.astype(float))
        self._weights = self._weigh(self._odds)
        self.count = self._weigh(is_possible * 1.0)[0, 0, 0]
        """How many layouts there are."""

    def some(self, count: int, rng: np.random.Generator) -> Layouts:
        dealt, holders = np.zeros((count, 2), int), np.zeros((len(self._cards), count), int)
        for number, draws in enumerate(rng.random((len(self._cards), count))):
            first, second, third = self._shares(number, dealt)
            draws *= first + second + third
            holders[number] = (draws >= first).astype(int) + (draws >= first + second)
            dealt += _ONE_MORE.take(holders[number], axis=0)
        return Layouts(self._hands(holders), np.full(count, 1 / count))

    def every(self) -> Layouts:
        dealt, holders, odds = np.zeros((1, 2), int), np.zeros((0, 1), int), np.ones(1)
        for number in range(len(self._cards)):
            holder, parent = np.nonzero(self._shares(number, dealt))
            dealt = dealt[parent] + _ONE_MORE[holder]
            holders = np.vstack([holders[:, parent], holder])
            odds = odds[parent] * self._odds[number, holder]
        return Layouts(self._hands(holders), odds / odds.sum(), is_complete=True)

    def _weigh(self, odds: Floats) -> Floats:
        """By the number of cards dealt, and how many of them the first two seats have had."""
        weights = np.zeros((len(odds) + 1, *self._room + 2))
        weights[-1, *self._room] = 1
        for number, (first, second, third) in reversed(list(enumerate(odds))):
            later = weights[number + 1]
            weights[number, :-1, :-1] = (
                first * later[1:, :-1] + second * later[:-1, 1:] + third * later[:-1, :-1]
            )
        return weights

    def _shares(self, number: int, dealt: Integers) -> Floats:
        """The weight of giving this card to each of the three, from each of these states."""
        later = self._weights[number + 1]
        steps = np.array([later.shape[1], 1])
        reached = (_ONE_MORE @ steps)[:, None] + dealt @ steps
        shares: Floats = self._odds[number, :, None] * later.take(reached)
        return shares

    def _hands(self, holders: Integers) -> Masks:
        hands = np.full((SEATS, holders.shape[1]), self.hand, np.int64)
        for holder, seat in enumerate(self._others):
            hands[seat] = self._cards @ (holders == holder)
        return hands
