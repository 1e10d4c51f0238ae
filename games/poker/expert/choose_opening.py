"""The first betting round while nobody has raised, where position counts for more than odds."""

from random import Random

from games.poker.expert.betting_model import SHORT_STACK, opening_share, pushing_share
from games.poker.expert.hand_ladders import starting_standing
from games.poker.facts import Action, Bet
from games.poker.stakes import ante_factor, blinds_deep, opponents
from games.poker.variants import Stage
from games.poker.view import View

STEAL, OPENING_RAISE, OVER_LIMPERS = 0.5, 0.75, 1.25
"""As fractions of the pot. When only the blinds are left to act, a minimum raise is enough."""
RAISED_OVER_LIMPERS = 0.45
"""The share of its opening hands that still raise after someone has limped."""
BLUR = 0.1
"""Hands near the threshold are played both ways, so that a raise doesn't give them away."""


def is_unopened(view: View) -> bool:
    """Whether nobody has raised in the first round, and a raise could still make everyone fold."""
    assert view.offer
    can_steal = bool(view.offer.raises) and all(view.players[s].stack for s in opponents(view))
    return view.stage is Stage.FIRST_BETS and not view.raises_made and can_steal


def choose_opening(view: View, rng: Random) -> Bet:
    assert view.offer
    assert view.seat is not None
    offer, others = view.offer, opponents(view)
    better = 1 - starting_standing(view.own.cards, view.variant.key)
    better *= rng.uniform(1 - BLUR, 1 + BLUR)
    has_limpers = any(event.verb == "call" for event in view.events)
    depth = blinds_deep(view, view.seat, others)
    is_short = depth <= SHORT_STACK
    antes = ante_factor(view)
    share = pushing_share(len(others), depth) if is_short else opening_share(len(others), antes)
    if better < share * (RAISED_OVER_LIMPERS if has_limpers else 1):
        size = OVER_LIMPERS if has_limpers else OPENING_RAISE if len(others) > 2 else STEAL
        return Bet(Action.RAISE, offer.raises[-1] if is_short else view.raise_by(size))
    discount = view.blinds[1] / max(1, offer.call)
    is_worth_a_call = has_limpers and not is_short and better < share * discount
    return offer.stay if is_worth_a_call else offer.give_up
