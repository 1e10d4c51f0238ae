"""Local best response (Lisý and Bowling, 2017): a player who knows the bot's strategy.

It keeps the bot's range by Bayes' rule. At each turn it makes the move that would win most if the
hand were then checked down. What it wins is a lower bound on how much the bot can be exploited.
"""

from random import Random

from contests.poker_duels import Duel
from games.poker.facts import Action, Bet
from games.poker.rules import RULES
from games.poker.variants import Stage

SIZES = (0.5, 1, 2)
"""The bet sizes that it tries, in pots. It tries all-in too."""


def from_the_start(duel: Duel, rng: Random) -> Bet:
    view = RULES.view(duel.hand, 1 - duel.seat)
    assert view.offer
    call, raises = view.offer.call, view.offer.raises
    belief = duel.belief / duel.belief.sum()
    gains = {view.offer.give_up: 0.0}
    gains[view.offer.stay] = belief @ duel.shares * (view.pot + call) - call
    for total in sorted({*map(view.raise_by, SIZES), raises[-1]}) if raises else ():
        bet, cost = Bet(Action.RAISE, total), total - view.own.bet
        raised = RULES.after(duel.hand, RULES.play(duel.hand, 1 - duel.seat, bet))
        folds = duel.strategy(raised).get(Bet(Action.FOLD), 0)
        when_called = duel.shares * (view.pot + 2 * cost - call) - cost
        gains[bet] = belief @ (folds * view.pot + (1 - folds) * when_called)
    return max(gains, key=gains.__getitem__)


def from_the_turn(duel: Duel, rng: Random) -> Bet:
    """Checks and calls until the turn, because a greedy move before then can waste a good hand."""
    if duel.hand.stage in (Stage.TURN, Stage.RIVER):
        return from_the_start(duel, rng)
    offer = RULES.view(duel.hand, 1 - duel.seat).offer
    assert offer
    return offer.stay
