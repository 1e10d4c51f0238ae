"""The poker expert of release 0.1.0, which is read from Git's history.

It samples afresh for each hand that it holds, which is too slow to ask about 1,326 hands. So
`strategy` follows its sums for all of them at once. That only guides the local best response: the
moves are the real bot's, and any error here makes it look less exploitable than it is.
"""

import sys
from functools import cache, lru_cache
from math import sqrt
from random import Random
from types import ModuleType

import numpy as np

from contests.poker_duels import Contender, Strategy
from contests.released import expert_package
from games.engine.cards import DECK, Cards
from games.poker.facts import Action, Bet, Move
from games.poker.solver.arrays import Floats
from games.poker.solver.groups import Showdowns
from games.poker.solver.hole_cards import HOLES, hole_number, run_outs, scores
from games.poker.stakes import blinds_deep
from games.poker.view import View

NOISE = np.array([[-1.3], [-0.5], [0], [0.5], [1.3]])
"""Five equally likely errors of its sampling, in standard errors."""
SURPRISE = 0.002
"""The least chance that any move is given, since this model only approximates the real bot."""


def expert(view: View, rng: Random) -> Move:
    move: Move = expert_package("poker").expert(view, rng)
    return move


@lru_cache(maxsize=256)
def strategy(view: View) -> Strategy:
    found = _opening(view) if expert_package("poker").is_unopened(view) else _betting(view)
    return {bet: (each + SURPRISE) / (1 + SURPRISE * len(found)) for bet, each in found.items()}


RELEASED = Contender(expert, strategy, is_exact=False)


def _module(name: str) -> ModuleType:
    return sys.modules[f"{expert_package('poker').__name__}.{name}"]


@cache
def _numbers() -> dict[int, int]:
    holes = [(DECK[low], DECK[high]) for low, high in HOLES]
    return {_module("packed_cards").pack(cards): hole_number(cards) for cards in holes}


@lru_cache(maxsize=8)
def _showdowns(board: Cards) -> Showdowns:
    return Showdowns(scores(run_outs(board, 96 if board else 600, Random(0))))


def _opening(view: View) -> Strategy:
    assert view.offer
    assert view.seat is not None
    old, ladder = _module("choose_opening"), _module("hand_ladders").starting_ladder("holdem")
    assert blinds_deep(view, view.seat, [1 - view.seat]) > old.SHORT_STACK
    better = np.ones(len(HOLES))
    better[[_numbers()[hand] for hand in ladder.hands]] -= ladder.standings
    share = old.opening_share(1) * (old.RAISED_OVER_LIMPERS if view.events else 1)
    raises = ((share / better - 1 + old.BLUR) / (2 * old.BLUR)).clip(0, 1)
    total = view.raise_by(old.OVER_LIMPERS if view.events else old.STEAL)
    return {view.offer.give_up: 1 - raises, Bet(Action.RAISE, total): raises}


def _betting(view: View) -> Strategy:
    assert view.offer
    passive, raises, are_bluffs = _prospects(view)
    old, stays = _module("choose_bet"), passive > 0
    bets = [Bet(Action.RAISE, total) for total in raises]
    found = {bet: np.zeros(len(HOLES)) for bet in (view.offer.give_up, view.offer.stay, *bets)}
    chips = np.array(list(raises.values())).reshape(-1, *passive.shape)
    bluffs = np.array(are_bluffs, bool).reshape(chips.shape)
    for chance, allowed in ((old.BLUFFS, True), (1 - old.BLUFFS, ~bluffs)):
        better = (chips > passive.clip(0)) & allowed
        best = better & (chips == chips.max(axis=0, where=better, initial=0))
        chosen = np.where((best & bluffs).any(axis=0), better, best)
        for bet, each in zip(bets, chosen / chosen.sum(axis=0).clip(1), strict=True):
            found[bet] += chance * each.mean(axis=0)
        found[view.offer.stay] += chance * (stays & ~better.any(axis=0)).mean(axis=0)
        found[view.offer.give_up] += chance * (~stays & ~better.any(axis=0)).mean(axis=0)
    traps = old.TRAPS * old._is_before_the_raiser(view)
    return {
        bet: traps * (bet == view.offer.stay) + (1 - traps) * each for bet, each in found.items()
    }


def _prospects(view: View) -> tuple[Floats, dict[int, Floats], list[object]]:
    """The chips that it expects from staying and from each raise, and which raises are bluffs."""
    assert view.offer
    assert view.seat is not None
    old, seat, showdowns = _module("choose_bet"), 1 - view.seat, _showdowns(view.board)
    rival = _module("ranges").read_ranges(view, [seat], Random(0))[seat]
    weights, heights = np.zeros((2, len(HOLES)))
    numbers = [_numbers()[hand] for hand in rival.hands]
    weights[numbers], heights[numbers] = rival.weights, rival.heights()
    weights /= weights.sum()
    rounds = len(view.variant.course) - 1 - view.variant.course.index(view.stage)

    def showdown(callers: Floats, total: int) -> tuple[Floats, Floats, float]:
        """Its equity, what it expects to take, and the chips that may yet be bet."""
        equity = showdowns.mean(showdowns.standings(callers))
        samples = max(1, callers.sum() * old.HANDS_SAMPLED / 2)
        equity = (equity + NOISE * np.sqrt(abs(equity * (1 - equity)) / samples)).clip(0, 1)
        stake = view.own.paid - view.own.bet + total
        room = min(2 * stake, view.own.first_stack - stake)
        gain = old.PAID_OFF * (equity - 0.55) - old.OUT_OF_POSITION * (view.seat != view.button)
        return equity, equity * (2 * stake + gain * sqrt(rounds) * room), room

    raises, are_bluffs = {}, list[object]()
    for total in old._raise_totals(view, [seat]):
        line = old._folding_line(view, seat, total, 1)
        callers = weights * (0.5 + (heights - line) / (1 - line) / old.CALLING_SPREAD / 2).clip(
            0, 1
        )
        equity, takings, room = showdown(callers, total)
        when_called = takings - old.RAISING_RISK * room * 2 * (1 - equity) - total + view.own.bet
        raises[total] = callers.sum() * when_called + (1 - callers.sum()) * view.pot
        are_bluffs.append(2 * equity < 0.9)
    return showdown(weights, view.current_bet)[1] - view.offer.call, raises, are_bluffs
