"""How much the best answer wins from the expert, heads-up, when both may only push or fold."""

from random import Random

import numpy as np

from contests.poker_deals import BIG_BLIND, BLINDS
from contests.poker_duels import EXPERT
from games.poker.dealer import single_hand
from games.poker.facts import Action, Bet
from games.poker.rules import RULES
from games.poker.solver.make_book import all_in_edges
from games.poker.variants import PokerOptions

DEPTH = 10
"""The size of both stacks, in big blinds."""
BOARDS_FOR_A_GAME = 12


def exploitability(games: int, seed: int) -> float:
    """The exploitability in big blinds per 100 hands, over both seats, with fresh equities."""
    options, stack, rng = PokerOptions(), DEPTH * BIG_BLIND, Random(seed)
    opening = single_hand(options, [stack] * 2, 0, BLINDS, 0, rng)
    dealt, all_in = RULES.after(RULES.start(options, 2), opening), Bet(Action.RAISE, stack)
    pushed = RULES.after(dealt, RULES.play(dealt, 0, all_in))
    of_hand, meetings, edges = all_in_edges(max(250, games * BOARDS_FOR_A_GAME), rng)
    counts = np.bincount(of_hand)
    pushes, calls = (
        np.bincount(of_hand, EXPERT.strategy(RULES.view(hand, seat))[bet]) / counts
        for seat, (hand, bet) in enumerate([(dealt, all_in), (pushed, Bet(Action.CALL))])
    )
    deals = meetings * np.outer(counts, counts)
    deals /= deals.sum()
    shown_down, held = deals * edges * DEPTH, deals.sum(axis=1)
    as_pusher = np.maximum(shown_down @ calls + deals @ (1 - calls), -held / 2).sum()
    answers = np.maximum(shown_down @ pushes, -deals @ pushes)
    as_caller = answers.sum() + held @ (1 - pushes) / 2
    return float(100 * (as_pusher + as_caller) / 2)
