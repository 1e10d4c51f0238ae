"""The two things there are to decide, a card and a pass, in the form that the search takes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import factorial
from random import Random

import numpy as np

from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.batch import Batch
from games.hearts.expert.endgame import solve
from games.hearts.expert.features import turns
from games.hearts.expert.layouts import Dealer, Layouts
from games.hearts.expert.masks import Mask, cards_of, each_card
from games.hearts.expert.network import log_chances, trained
from games.hearts.expert.policy import about_to_pass, after_passing, distinct, passes, play_out
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.expert.stakes import Stakes
from games.hearts.state import PASS_SIZE, SEATS, Move, PassCards, PlayCard
from games.hearts.view import View

MOST_LINES = 10_080
"""To solve exactly. This is the most that three tricks can have: 1,680 layouts in six orders."""
SHORTLIST = 10


class Choice(ABC):
    def __init__(self, view: View, seat: int, rng: Random) -> None:
        self.view, self.seat, self.rules = view, seat, rule_masks(view.options)
        self.dealer, self._stakes = Dealer(view, seat), Stakes(view, seat)
        self._rng = np.random.default_rng(rng.getrandbits(64))

    @abstractmethod
    def candidates(self) -> dict[Mask, float]:
        """The moves worth comparing, each with the log of the chance that the network makes it."""

    @abstractmethod
    def endings(self, moves: Sequence[Mask], layouts: Layouts) -> Integers:
        """The deal's scores, by seat, move and layout."""

    @abstractmethod
    def move(self, cards: Mask) -> Move: ...

    def equivalent(self, cards: Mask) -> Mask:
        """The candidate that stands for these cards."""
        return cards

    def is_solvable(self, effort: float = 1) -> bool:
        return bool(self.dealer.count * factorial(len(self.view.hand)) <= effort * MOST_LINES)

    def sample(self, count: int) -> Layouts:
        return self.dealer.some(count, self._rng)

    def costs(self, scores: Integers) -> Floats:
        """Few endings differ, so each is priced once. Four scores fit in one number to compare."""
        flat = scores.reshape(SEATS, -1)
        _, firsts, inverse, _ = np.unique_all(256 ** np.arange(SEATS) @ flat)
        prices = np.array([self._stakes[tuple(each)] for each in flat.T[firsts].tolist()])
        return prices[inverse].reshape(scores.shape[1:])


class CardChoice(Choice):
    def __init__(self, view: View, seat: int, rng: Random) -> None:
        super().__init__(view, seat, rng)
        self._example = Batch.seen(view, self.sample(1).hands)
        self._distinct = distinct(self._example)

    def candidates(self) -> dict[Mask, float]:
        return {card: liking for _, card, liking in _likings(self._example, self._distinct)}

    def equivalent(self, cards: Mask) -> Mask:
        return max(card for card in each_card(int(self._distinct[0])) if card <= cards)

    def endings(self, moves: Sequence[Mask], layouts: Layouts) -> Integers:
        batch = Batch.seen(self.view, np.tile(layouts.hands, len(moves)))
        batch.play(cards := np.repeat(moves, len(layouts.chances)))
        if layouts.is_complete:
            chances = np.tile(layouts.chances, len(moves))
            scores = solve(batch, self.seat, cards, chances, self.costs)
        else:
            scores = play_out(batch)
        return scores.reshape(SEATS, len(moves), -1)

    def move(self, cards: Mask) -> Move:
        return PlayCard(*cards_of(cards))


class PassChoice(Choice):
    def candidates(self) -> dict[Mask, float]:
        """The network picks one card at a time, so a pass gets the chances of all its orders."""
        found = {0: 0.0}
        for _ in range(PASS_SIZE):
            begun, longer = list(found), dict[Mask, float]()
            kept = self.dealer.hand ^ np.array(begun)
            batch = about_to_pass(self.rules, kept, self.view.passing)
            for turn, card, liking in _likings(batch, kept):
                cards, chance = begun[turn] | card, found[begun[turn]] + liking
                longer[cards] = np.logaddexp(longer.get(cards, -np.inf), chance)
            found = dict(sorted(longer.items(), key=lambda item: -item[1])[:SHORTLIST])
        return found

    def sample(self, count: int) -> Layouts:
        """The hands once the other three have passed."""
        layouts, others = super().sample(count), np.arange(SEATS) != self.seat
        passed = np.zeros_like(layouts.hands)
        passed[others] = passes(self.rules, layouts.hands[others], self.view.passing)
        return layouts._replace(hands=after_passing(layouts.hands, passed, self.view.passing))

    def endings(self, moves: Sequence[Mask], layouts: Layouts) -> Integers:
        hands = np.tile(layouts.hands, len(moves))
        passed = np.zeros_like(hands)
        passed[self.seat] = np.repeat(moves, len(layouts.chances))
        batch = Batch.dealt(self.rules, after_passing(hands, passed, self.view.passing))
        return play_out(batch).reshape(SEATS, len(moves), -1)

    def move(self, cards: Mask) -> Move:
        return PassCards(cards_of(cards))


def choice(view: View, rng: Random) -> Choice:
    assert view.seat is not None
    return (PassChoice if view.is_passing else CardChoice)(view, view.seat, rng)


def _likings(batch: Batch, offered: Masks) -> list[tuple[int, Mask, float]]:
    seen = turns(batch, offered)
    chances = log_chances(seen, trained().likings(seen))
    return list(zip(seen.turn.tolist(), seen.cards.tolist(), chances.tolist(), strict=True))
