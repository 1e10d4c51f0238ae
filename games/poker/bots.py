"""The built-in opponents."""

from random import Random

from games.poker.discards import discards
from games.poker.equity import equity, rivals
from games.poker.facts import Action, Bet, Move, Swap
from games.poker.stakes import ante_factor, opponents, pot_within_reach
from games.poker.view import View

EASY_SAMPLES = 12
MEDIUM_HANDS_SAMPLED = 500
BLUFFS = 0.08
# Medium raises its chance to a power above 1, to lower its opinion of its hand:
RESPECT = 0.35  # by this much for a pot-sized bet,
CAUTION = 0.08  # and by this much for each player who is still to answer it.


def easy(view: View, rng: Random) -> Move:
    """Judges its hand roughly, calls any small bet, and raises only by the least."""
    if view.may_draw:
        return Swap(discards(view.own.cards, view.variant.ranking))
    assert view.offer
    share = equity(view, rng, EASY_SAMPLES)
    if view.offer.raises and share > 0.8 and rng.random() < 0.5:
        return Bet(Action.RAISE, view.offer.raises[0])
    is_cheap = view.offer.call <= 2 * view.blinds[1] * ante_factor(view)
    return view.offer.stay if is_cheap or share > 0.9 / (rivals(view) + 1) else view.offer.give_up


def medium(view: View, rng: Random) -> Move:
    """Weighs its chance of winning against the pot odds, and bets when it is well ahead."""
    if view.may_draw:
        return Swap(discards(view.own.cards, view.variant.ranking))
    assert view.offer
    call, players = view.offer.call, rivals(view) + 1
    paid = {seat: player.paid for seat, player in enumerate(view.players)}
    pot = pot_within_reach(paid, view.own.paid + call)
    share = equity(view, rng, MEDIUM_HANDS_SAMPLED // players)
    raises = view.raises_made
    if raises:
        # Someone who bets holds better than a random hand, but may be going all-in with any.
        # And each player who has yet to answer may wake up with a hand.
        behind = len(opponents(view)) - rivals(view)
        share **= 1 + RESPECT * min(1, call / max(1, pot - call)) + CAUTION * behind
    fair = 1 / players
    lead = (share - fair) / (1 - fair)
    is_bluff = not call and players <= 3 and rng.random() < BLUFFS
    if view.offer.raises and (lead > min(0.9, 0.15 + 0.3 * raises) or is_bluff):
        return Bet(Action.RAISE, view.raise_by(rng.uniform(0.5, 0.9)))
    # Before a raise, those still to act will mostly pay the blind too.
    price = call / (pot + call) if raises else min(call / (pot + call), 1.1 * fair)
    return view.offer.stay if share >= price else view.offer.give_up
