"""The network plays a batch of deals against itself, and each choice is told what it gained."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK
from games.hearts.expert.arrays import Floats, Integers, Masks
from games.hearts.expert.batch import PLACES, Batch, against_the_table
from games.hearts.expert.features import Turns, turns
from games.hearts.expert.masks import SUIT_SIZE
from games.hearts.expert.network import Network, log_chances
from games.hearts.expert.policy import after_passing, favourites, next_cards, passes
from games.hearts.expert.rule_masks import RuleMasks
from games.hearts.options import HeartsOptions
from games.hearts.state import SEATS, TRICKS, Passing
from games.hearts.training.critic import Critic, overview

HINDSIGHT = 0.7
"""How far a choice answers for what really followed the next trick, and not the critic's guess."""


class Choices(NamedTuple):
    turns: Turns
    chosen: Integers
    log_chances: Floats
    """Of the chosen cards, at the time."""
    gains: Floats
    """In points, over what the critic expected."""


def some_options(rng: np.random.Generator, passing: Passing) -> HeartsOptions:
    if passing is Passing.NONE and rng.random() < 0.35:
        return HeartsOptions("simple")
    queen, first_trick, jack = (rng.random(3) < 0.2).tolist()
    return HeartsOptions(
        queen_breaks_hearts=queen, first_trick_points=first_trick, jack_of_diamonds=jack
    )


def deal_hands(rng: np.random.Generator, deals: int, lopsided: float = 0) -> Masks:
    """In a share of the deals the high cards lean to one seat, so that there are moons to learn."""
    heights = np.arange(len(DECK)) % SUIT_SIZE / SUIT_SIZE
    lean = (rng.random((deals, 1)) < lopsided) * rng.random((deals, 1))
    decks = np.argsort(rng.random((deals, len(DECK))) + lean * heights)
    decks[:, :-TRICKS] = rng.permuted(decks[:, :-TRICKS], axis=1)
    hands = (1 << decks).reshape(deals, SEATS, TRICKS).sum(axis=2)
    return np.ascontiguousarray(rng.permuted(hands, axis=1).T)


class SelfPlay:
    """A stage is the pass or a trick. Figures have an axis for stages, seats and deals in turn."""

    def __init__(self, network: Network, critic: Critic, rng: np.random.Generator) -> None:
        self._network, self._critic, self._rng = network, critic, rng
        self._made: list[tuple[Turns, Integers, Floats, tuple[int, Integers, Integers]]] = []
        self._overviews: list[Floats] = []
        self._leaders: list[Integers] = []
        self._points: list[Integers] = []

    def play(
        self, rules: RuleMasks, hands: Masks, passing: Passing
    ) -> tuple[list[Choices], Floats, Floats]:
        """The choices, the critic's overviews, and the costs that it should have given them."""
        if passing is not Passing.NONE:
            self._start_stage(replace(Batch.dealt(rules, hands), passing=passing))
            hands = after_passing(hands, passes(rules, hands, passing, self._choose), passing)
        batch = Batch.dealt(rules, hands)
        while not batch.is_done:
            if not batch.place:
                self._start_stage(batch)
            batch.play(next_cards(batch, self._choose))
        return self._judge(batch.scores())

    def _start_stage(self, batch: Batch) -> None:
        self._overviews.append(overview(batch))
        self._leaders.append(batch.leader)
        self._points.append(batch.by_seat(batch.points()))

    def _choose(self, batch: Batch, deals: Integers, offered: Masks) -> Masks:
        seen = turns(batch.select(deals), offered)
        chances = log_chances(seen, self._network.likings(seen))
        chosen = favourites(seen, chances + self._rng.gumbel(size=len(chances)))
        seats = batch.seat.take(deals)
        if batch.to_pass:
            seats, deals = np.divmod(deals, len(batch.leader) // SEATS)
        self._made.append((seen, chosen, chances[chosen], (len(self._leaders) - 1, seats, deals)))
        return seen.cards.take(chosen)

    def _judge(self, scores: Integers) -> tuple[list[Choices], Floats, Floats]:
        """By generalised advantage estimation (Schulman and others, 2016)."""
        overviews, leaders = np.concatenate(self._overviews), np.array(self._leaders)[:, None]
        to_come = self._critic.costs(overviews).reshape(len(leaders), -1, SEATS).swapaxes(1, 2)
        so_far = against_the_table(np.array(self._points))
        guesses = so_far + np.take_along_axis(to_come, (PLACES - leaders) % SEATS, axis=1)
        outcomes, outcome = np.empty_like(guesses), against_the_table(scores)
        for stage in reversed(range(len(guesses))):
            outcomes[stage] = outcome
            outcome = HINDSIGHT * outcome + (1 - HINDSIGHT) * guesses[stage]
        gains = guesses - outcomes
        choices = [
            Choices(seen, made, logs, gains[where]) for seen, made, logs, where in self._made
        ]
        costs = np.take_along_axis(outcomes - so_far, (PLACES + leaders) % SEATS, axis=1)
        return choices, overviews, costs.swapaxes(1, 2).reshape(-1, SEATS)
