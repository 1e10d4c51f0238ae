"""Opponents that the expert is never tuned against. They play heads-up Hold'em.

They share no code with the opponents that are used for tuning. Play them only to publish a figure,
and if the expert is ever changed to suit one, move it to `poker_opponents` and write another.
"""

from random import Random

from contests.poker_duels import shares
from games.poker.facts import Action, Bet
from games.poker.solver.hole_cards import possible
from games.poker.variants import Stage
from games.poker.view import View

MOOD_LASTS = 12
"""The number of hands for which a mood lasts."""


def trapper(view: View, rng: Random) -> Bet:
    """Limps, checks and calls, and then raises hard with a strong hand late on."""
    strength, is_late = _strength(view, rng), view.stage in (Stage.TURN, Stage.RIVER)
    is_last_chance = view.stage is Stage.RIVER or view.seat == view.button
    if is_late and strength > 0.88 + 0.03 * view.raises_made:
        return _raise(view, 1.4) if view.current_bet or is_last_chance else _stay(view)
    if view.stage is Stage.RIVER and not view.current_bet and strength < 0.2 and rng.random() < 0.2:
        return _raise(view, 1.4)
    return _stay_if(view, strength ** (1 + _pressure(view)) > _price(view))


def calculator(view: View, rng: Random) -> Bet:
    """Bets any size, with more bluffs for a larger one, and respects each bet that it has faced."""
    strength = _strength(view, rng) ** (1 + _pressure(view))
    if view.stage is Stage.FIRST_BETS:
        if strength > (0.52 if view.raises_made else 0.42 if view.seat == view.button else 0.55):
            return _raise(view, rng.uniform(0.6, 1.3))
        return _stay_if(view, strength > _price(view) - 0.03)
    size = rng.choice((0.3, 0.5, 0.75, 1, 2))
    bluffs = size / (1 + size) * (0.15 if view.current_bet else 0.7)
    is_value = strength > 0.58 + 0.12 * size + 0.1 * view.raises_made
    if is_value or (strength < 0.35 and rng.random() < bluffs):
        return _raise(view, size)
    return _stay_if(view, strength > _price(view))


def floater(view: View, rng: Random) -> Bet:
    """Keeps pots small, calls the flop with almost anything, and bets as soon as you check."""
    strength = _strength(view, rng)
    if view.stage is Stage.FIRST_BETS and not view.raises_made and view.seat == view.button:
        return _raise(view, 0)
    is_checked_to = view.events[-1].verb == "check" if view.events else False
    if is_checked_to and rng.random() < 0.75:
        return _raise(view, 0.45)
    if strength ** (1 + _pressure(view)) > 0.72:
        return _raise(view, 0.6)
    is_early = view.stage in (Stage.FIRST_BETS, Stage.FLOP) and view.raises_made < 2
    if is_early and _price(view) < 0.34:
        return _stay_if(view, strength > 0.27)
    return _stay_if(view, strength ** (1 + _pressure(view)) > _price(view))


def moody(view: View, rng: Random) -> Bet:
    """Plays wildly for a dozen hands and then very tightly for a dozen, to mislead a memory."""
    strength, is_wild = _strength(view, rng), view.number // MOOD_LASTS % 2
    strength **= 1 + _pressure(view) * (0.6 if is_wild else 1.2)
    if is_wild and rng.random() < 0.6 / (1 + view.raises_made) ** 2:
        return _raise(view, 1)
    if strength > (0.52 if view.stage is Stage.FIRST_BETS else 0.7):
        return _raise(view, 0.8)
    return _stay_if(view, strength > _price(view) + (0 if is_wild else 0.05))


KEPT_APART = {each.__name__: each for each in (trapper, calculator, floater, moody)}


def _strength(view: View, rng: Random) -> float:
    """The hand's equity against any two cards."""
    others = possible(view.own.cards + view.board)
    won = shares(view.own.cards, view.board, rng, boards=46 if view.board else 200)
    return float(others @ won / others.sum())


def _pressure(view: View) -> float:
    """A measure that grows with the rival's bets and raises so far, and with the last one's
    size."""
    raises = sum(each.is_raise and each.seat != view.seat for each in view.events)
    return 0.3 * raises + (1.5 * _price(view) if view.raises_made else 0)


def _price(view: View) -> float:
    assert view.offer
    return view.offer.call / (view.pot + view.offer.call)


def _stay(view: View) -> Bet:
    return _stay_if(view, True)


def _stay_if(view: View, is_worth_it: bool) -> Bet:
    assert view.offer
    return view.offer.stay if is_worth_it else view.offer.give_up


def _raise(view: View, pots: float) -> Bet:
    can_raise = view.offer and view.offer.raises
    return Bet(Action.RAISE, view.raise_by(pots)) if can_raise else _stay(view)
