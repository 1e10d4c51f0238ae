"""A hand of heads-up Hold'em against a bot whose strategy can be asked for.

Luck is taken out of the result in the manner of AIVAT (Burch and others, 2018). Each correction
averages zero whatever anyone's strategy is, so it narrows the error without moving the mean.

- When cards come, the change in the bot's share of the pot is subtracted.
- If the strategy is exact, the bot is scored on every hand that it would have played this way, and
  the luck of its own random choices is subtracted too.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np

from contests.poker_deals import BIG_BLIND, STACK, Bot, Memory, Outcome, first_state
from games.engine.cards import Cards
from games.engine.rules import Fact
from games.engine.seats import put
from games.poker.expert import expert
from games.poker.expert.briefing import briefed
from games.poker.expert.solved_play import mix
from games.poker.facts import Action, Bet, Move
from games.poker.rules import RULES
from games.poker.solver.arrays import Floats
from games.poker.solver.hole_cards import HOLES, hole_number, possible, run_outs, scores
from games.poker.state import Hand
from games.poker.view import View

BOARDS = 240
USUAL_POT = 6 * BIG_BLIND
"""The pot size that is assumed when correcting for the luck of the hole cards."""

Strategy = dict[Bet, Floats]
"""For each move, the chance that each pair of hole cards makes it."""


class Contender(NamedTuple):
    bot: Bot
    strategy: Callable[[View], Strategy]
    """It is given the bot's view without the bot's cards."""
    is_exact: bool


def _experts_strategy(view: View) -> Strategy:
    solved = mix(view)
    assert solved
    found: Strategy = {}
    for bet, chances in zip(solved.bets, solved.chances, strict=True):
        found[bet] = found.get(bet, 0) + chances[solved.of_hand]
    return found


EXPERT = Contender(expert, _experts_strategy, is_exact=True)


def shares(cards: Cards, board: Cards, rng: Random, boards: int = BOARDS) -> Floats:
    """The share of the pot that these cards win from each pair."""
    found = scores(run_outs(board, boards, rng, seen=cards))
    wins = (np.sign(found[:, [hole_number(cards)]] - found) + 1) * (found > 0)
    won: Floats = wins.sum(axis=0) / 2 / (found > 0).sum(axis=0).clip(1)
    return won


class Duel:
    """One hand. `belief` and `shares` are the challenger's, and never depend on the bot's cards."""

    def __init__(
        self, contender: Contender, seed: int, number: int, seat: int, memory: Memory | None
    ) -> None:
        self.contender, self.seat, self._memory = contender, seat, memory
        self._briefing = memory and memory.briefing(seat)
        self._seed, self._dealer = seed, Random(seed)
        self.hand = first_state("holdem", 2, number, self._dealer)
        cards = self.hand.players[1 - seat].cards
        self.belief, self.shares = possible(cards), shares(cards, (), self._dealer)
        self._held = np.arange(len(HOLES)) == hole_number(self.hand.players[seat].cards)
        self._luck = USUAL_POT * (self._share() - 0.5)
        self._seconds, self._decisions = 0.0, 0

    def view(self, hand: Hand) -> View:
        view = RULES.view(hand, self.seat)
        return briefed(view, self._briefing) if self._briefing else view

    def strategy(self, hand: Hand) -> Strategy:
        """What the bot would do if the hand came to this."""
        view = self.view(hand)
        players = put(view.players, self.seat, replace(view.own, cards=()))
        return self.contender.strategy(replace(view, players=players))

    def play(self, challenger: Callable[["Duel", Random], Move]) -> Outcome:
        """Play the hand, and return the bot's result."""
        chances = [Random(f"{self._seed} {seat}") for seat in range(2)]
        played: list[Fact] = []
        while not self.hand.is_done:
            if not (waiting := RULES.waiting(self.hand)):
                self._deal()
                continue
            [seat] = waiting
            rng = chances[seat]
            move = self._bots_move(rng) if seat == self.seat else challenger(self, rng)
            played += (facts := RULES.play(self.hand, seat, move))
            self.hand = RULES.after(self.hand, facts)
        if self._memory:
            self._memory.note(self.seat, played)
        own = self.hand.players[self.seat]
        won = own.stack - STACK
        skill = (own.paid * (2 * self._share() - 1) if own.showed else won) - self._luck
        return Outcome(
            100 * skill / BIG_BLIND, 100 * won / BIG_BLIND, self._seconds, self._decisions
        )

    def _bots_move(self, rng: Random) -> Bet:
        view, began = self.view(self.hand), process_time()
        move = self.contender.bot(view, rng)
        self._seconds += process_time() - began
        self._decisions += 1
        assert isinstance(move, Bet)
        strategy = self.strategy(self.hand)
        if self.contender.is_exact:
            worth = {bet: self._worth(bet, chances) for bet, chances in strategy.items()}
            usual = sum(worth[bet] * (self.belief @ chances) for bet, chances in strategy.items())
            self._luck += worth[move] - usual / self.belief.sum()
        self.belief = self.belief * strategy[move]
        return move

    def _worth(self, bet: Bet, chances: Floats) -> float:
        """Roughly what the bot can expect from the hands that make this move."""
        own, other = self.hand.players[self.seat], self.hand.players[1 - self.seat]
        if bet.action is Action.FOLD or not self.belief @ chances:
            return -own.paid
        edge = 2 * self._share(chances) - 1
        if bet.amount:
            return min(other.paid, edge * (own.paid - own.bet + bet.amount))
        return edge * other.paid

    def _deal(self) -> None:
        board, share = self.hand.board, self._share()
        self.hand = RULES.after(self.hand, RULES.deal(self.hand, self._dealer))
        if self.hand.board != board:
            challenger = self.hand.players[1 - self.seat]
            self.belief = self.belief * possible(self.hand.board)
            self.shares = shares(challenger.cards, self.hand.board, self._dealer)
            self._luck += 2 * challenger.paid * (self._share() - share)

    def _share(self, chances: Floats | float = 1) -> float:
        """The bot's share of the pot."""
        weights = (self.belief if self.contender.is_exact else self._held) * chances
        return 1 - float(weights @ self.shares / weights.sum())
