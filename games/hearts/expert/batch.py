"""Many deals that are played in step. Tests hold this copy of the rules to the real ones."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.masks import BITS, HEARTS, OPENING_LEAD, SUIT_OF, SUIT_SIZE, SUITS
from games.hearts.expert.rule_masks import RuleMasks, rule_masks
from games.hearts.scoring import JACK_POINTS, MOON_POINTS, QUEEN_POINTS
from games.hearts.state import SEATS, TRICKS, Passing
from games.hearts.view import View

PLACES = np.arange(SEATS)[:, None]
_SUITS = np.repeat(SUITS, SUIT_SIZE)


@dataclass
class Batch:
    """Every array has a column for each deal.

    Where it has four rows, they are the places in the trick, so the leader's row comes first.
    """

    rules: RuleMasks
    hands: Masks
    taken: Masks
    voids: Masks
    """All the cards of the suits that each place has failed to follow."""
    leader: Integers
    """The seat that is in the first place."""
    trick: Masks
    led: Masks
    best: Masks
    """The card that is taking the trick so far."""
    winner: Integers
    """The place that played it."""
    played: int = 0
    """How many cards. It is the same in every deal, and so is the place on turn."""
    passing: Passing = Passing.NONE
    to_pass: int = 0
    """How many more cards the first place must pass."""

    @classmethod
    def dealt(cls, rules: RuleMasks, hands: Masks, leader: Integers | None = None) -> Self:
        """Before the first card. Here `hands` has a row for each seat."""
        if leader is None:
            leader = (hands & OPENING_LEAD).argmax(axis=0) * rules.has_moon
        taken, voids = np.zeros((2, *hands.shape), np.int64)
        return cls(rules, _turned(hands, leader), taken, voids, leader, *np.zeros_like(hands))

    @classmethod
    def seen(cls, view: View, hands: Masks) -> Self:
        """The deal of this view, once for each way that the unplayed cards might lie."""
        assert view.seat is not None
        leader = np.full(hands.shape[1], (view.seat - len(view.trick)) % SEATS)
        batch = cls.dealt(rule_masks(view.options), hands, leader)
        taken, voids = [0] * SEATS, [0] * SEATS
        for trick in view.tricks:
            led = SUIT_OF[BITS[trick.plays[0].card]]
            for play in trick.plays:
                taken[trick.winner] |= BITS[play.card]
                voids[play.seat] |= 0 if BITS[play.card] & led else led
        batch.taken[:], batch.voids[:] = np.roll([taken, voids], -leader[0], axis=1)[..., None]
        batch.played = SEATS * len(view.tricks)
        for play in view.trick:
            batch.play(np.full_like(leader, BITS[play.card]))
        return batch

    @property
    def place(self) -> int:
        return self.played % SEATS

    @property
    def hand(self) -> Masks:
        hand: Masks = self.hands[self.place]
        return hand

    @property
    def held(self) -> Masks:
        held: Masks = np.bitwise_or.reduce(self.hands)
        return held

    @property
    def seat(self) -> Integers:
        return (self.leader + self.place) % SEATS

    @property
    def is_done(self) -> bool:
        return self.played == SEATS * TRICKS

    def select(self, deals: Integers) -> Self:
        """A copy, with these columns."""
        arrays = (item for item in vars(self).items() if isinstance(item[1], np.ndarray))
        return replace(self, **{name: array.take(deals, axis=-1) for name, array in arrays})

    def legal(self) -> Masks:
        hand, rules, number = self.hand, self.rules, self.played // SEATS
        if self.to_pass:
            return hand
        if self.place:
            return _either(hand & self.led, _either(hand & ~rules.barred_discards[number], hand))
        if not self.played and rules.has_moon:
            return hand & OPENING_LEAD
        is_broken = self.held & rules.breakers != rules.breakers
        return np.where(is_broken, hand, _either(hand & ~rules.barred_leads[number], hand))

    def play(self, cards: Masks) -> None:
        place = self.place
        self.hands[place] &= ~cards
        self.trick = self.trick | cards
        if place:
            follows = cards & self.led != 0
            wins = follows & (cards > self.best)
            self.voids[place] |= self.led * ~follows
            self.best = np.where(wins, cards, self.best)
            self.winner = np.where(wins, place, self.winner)
        else:
            self.best, self.led = cards, _SUITS.take(np.bitwise_count(cards - 1))
        self.played += 1
        if not self.place:
            self._gather_trick()

    def points(self) -> Integers:
        """What each place has taken so far, with no moon."""
        points: Integers = self._penalties() + JACK_POINTS * (self.taken & self.rules.jack != 0)
        return points

    def scores(self) -> Integers:
        """For a finished deal. It has a row for each seat."""
        penalties = self._penalties()
        moons = (MOON_POINTS - 2 * penalties) * (penalties == MOON_POINTS).any(axis=0)
        return self.by_seat(self.points() + moons)

    def by_seat(self, by_place: Integers) -> Integers:
        return _turned(by_place, -self.leader)

    def _penalties(self) -> Integers:
        has_queen = self.taken & self.rules.queen != 0
        penalties: Integers = np.bitwise_count(self.taken & HEARTS) + QUEEN_POINTS * has_queen
        return penalties

    def _gather_trick(self) -> None:
        order = _order(self.winner)
        self.hands, self.taken, self.voids = (
            each.take(order) for each in (self.hands, self.taken, self.voids)
        )
        self.taken[0] |= self.trick
        self.leader = (self.leader + self.winner) % SEATS
        self.trick, self.led, self.best, self.winner = np.zeros_like(self.hands)


def against_the_table(points: Integers) -> Floats:
    """As in `stakes`, for every seat of many deals."""
    found: Floats = (points - points.mean(axis=-2, keepdims=True)).astype(np.float32)
    return found


def _turned(rows: Integers, first: Integers) -> Masks:
    """Each column, turned so that its row number `first` comes first."""
    return rows.take(_order(first)).astype(np.int64, copy=False)


def _order(first: Integers) -> Integers:
    return ((PLACES + first) & (SEATS - 1)) * len(first) + np.arange(len(first))


def _either(first: Masks, otherwise: Masks) -> Masks:
    return np.where(first, first, otherwise)
