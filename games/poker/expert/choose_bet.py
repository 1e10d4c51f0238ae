"""Chooses among folding, calling and each size of raise, by their expected chips."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine.effort import scaled
from games.engine.seats import clockwise
from games.poker.expert.betting_model import SHORT_STACK, folding_height
from games.poker.expert.briefing import briefing_of
from games.poker.expert.defence import must_defend
from games.poker.expert.habits import Situation
from games.poker.expert.showdowns import Showdown, pot_shares, sample_showdowns
from games.poker.facts import Action, Bet
from games.poker.solver.payoffs import risk
from games.poker.stakes import blinds_deep, committed, opponents, paid_after, pot_within_reach
from games.poker.variants import Stage
from games.poker.view import View

HANDS_SAMPLED = 1400
SIZES = (0.5, 0.8, 1.2)
"""The sizes of raise to consider, as fractions of the pot."""
COMMITTING = 0.55
"""A raise of more than this share of the effective stack is made all-in instead."""
CALLING_SPREAD = 0.4
"""How much a rival's threshold for calling varies, as a share of the heights above it."""
BLUFFS = 0.8
"""How often a profitable bluff is made. Always bluffing would be easy to exploit."""
TRAPS = 0.6
"""How often it checks any hand to the last raiser, so that a check doesn't invite a bluff."""
RAISING_RISK = 0.05
"""What a raise loses by letting a rival raise again, as a share of the pot that it makes."""
PAID_OFF, OUT_OF_POSITION = 0.4, 0.06
"""The shares of its equity that a hand gains by being ahead, and loses by acting first."""
CAUTION = 0.1
"""Equity is discounted by a power, which grows by this much for each player still to act."""


class Prospect(NamedTuple):
    chips: float
    """The expected chips, relative to folding."""
    bet: Bet
    is_bluff: bool = False


def choose_bet(view: View, rng: Random, effort: float = 1.0) -> Bet:
    assert view.offer
    if _is_before_the_raiser(view) and rng.random() < TRAPS:
        return view.offer.stay
    seats = opponents(view)
    showdowns = sample_showdowns(
        view, seats, scaled(HANDS_SAMPLED // (len(seats) + 1), effort), rng
    )
    passive = max(Prospect(0, view.offer.give_up), _stay(view, seats, showdowns), key=_chips)
    if passive.bet.action is Action.FOLD and must_defend(view, rng):
        passive = Prospect(0, view.offer.stay)
    raises = [_raise(view, seats, showdowns, total) for total in _raise_totals(view, seats)]
    may_bluff = rng.random() < BLUFFS
    better = [
        each for each in raises if each.chips > passive.chips and (may_bluff or not each.is_bluff)
    ]
    best = max(better, key=_chips, default=passive)
    # Pick a bluff's size at random, because always using the best size would give it away.
    return (rng.choice(better) if best.is_bluff else best).bet


def _is_before_the_raiser(view: View) -> bool:
    raisers = [event.seat for event in view.events if event.is_raise]
    if view.current_bet or not raisers or raisers[-1] not in opponents(view):
        return False
    raiser = view.players[raisers[-1]]
    return raiser.stack > 0 and not raiser.last_event


def _chips(prospect: Prospect) -> float:
    return prospect.chips


def _raise_totals(view: View, seats: list[int]) -> list[int]:
    assert view.offer
    assert view.seat is not None
    if not (raises := view.offer.raises):
        return []
    if view.stage is Stage.FIRST_BETS and blinds_deep(view, view.seat, seats) <= SHORT_STACK:
        return [raises[-1]]
    deepest = max(view.players[seat].bet + view.players[seat].stack for seat in seats)
    most = max(raises[0], min(raises[-1], deepest))
    totals = map(view.raise_by, SIZES)
    return sorted({most if total > COMMITTING * most else total for total in totals})


def _stay(view: View, seats: list[int], showdowns: Sequence[Showdown]) -> Prospect:
    assert view.offer
    staying = committed(view)
    rivals = {seats.index(seat): seat for seat in staying}
    paid, stake = paid_after(view, staying, view.current_bet), view.own.paid + view.offer.call
    equity = fmean(pot_shares(showdowns, rivals, paid, stake))
    equity **= 1 + CAUTION * (len(seats) - len(staying))
    pot = pot_within_reach(paid, stake)
    return Prospect(_takings(view, staying, paid, equity, pot) - view.offer.call, view.offer.stay)


def _raise(view: View, seats: list[int], showdowns: Sequence[Showdown], total: int) -> Prospect:
    cost = total - view.own.bet
    stake = view.own.paid + cost
    lines = [_folding_line(view, seat, total, len(seats)) for seat in seats]
    by_callers = defaultdict(list)
    for number, showdown in enumerate(showdowns):
        leaning = CALLING_SPREAD * (2 * number / len(showdowns) - 1)
        places = [
            place
            for place, line in enumerate(lines)
            if not line or showdown.heights[place] > line + leaning * (1 - line)
        ]
        by_callers[tuple(places)].append(showdown)
    chips, called, won = 0.0, 0, 0.0
    for callers, group in by_callers.items():
        rivals = {place: seats[place] for place in callers}
        staying = list(rivals.values())
        paid = paid_after(view, staying, total)
        pot = pot_within_reach(paid, stake)
        if not callers:
            chips += len(group) * (pot - cost)
            continue
        equity = fmean(pot_shares(group, rivals, paid, stake))
        risk = RAISING_RISK * pot * _room_to_bet(view, staying, paid, pot) * 2 * (1 - equity)
        chips += len(group) * (_takings(view, staying, paid, equity, pot) - risk - cost)
        called, won = called + len(group), won + len(group) * equity * (len(callers) + 1)
    # It is a bluff if, when called, it wins clearly less than an even share.
    is_bluff = won < 0.9 * called
    return Prospect(chips / len(showdowns), Bet(Action.RAISE, total), is_bluff)


def _folding_line(view: View, seat: int, total: int, others: int) -> float:
    rival = view.players[seat]
    if not rival.stack:
        return 0
    call = min(total - rival.bet, rival.stack)
    pot = pot_within_reach(paid_after(view, [], total), rival.paid + call)
    line = folding_height(call / pot, others, view.stage, view.raises_made + 1)
    situation = Situation.at(view.stage is Stage.FIRST_BETS, others + 1, view.raises_made + 1, True)
    if habit := briefing_of(view).habit(seat, situation):
        line += habit.trust * (habit.folds(call / max(1, pot - call)) - line)
    return line


def _room_to_bet(view: View, rivals: list[int], paid: dict[int, int], pot: int) -> float:
    """How much more can be bet, from nothing up to 1 for a whole pot."""
    assert view.seat is not None
    own, *others = (view.players[seat].first_stack - paid[seat] for seat in (view.seat, *rivals))
    return min(1, min(own, max(others)) / pot)


def _risk(view: View, rivals: list[int], paid: dict[int, int]) -> float:
    """How much more a lost chip costs than a won chip gains. It is 1 unless places are at stake."""
    assert view.seat is not None
    if not briefing_of(view).plays_for_places:
        return 1
    stacks = [each.first_stack * each.was_dealt_in for each in view.players]
    return risk(stacks, view.seat, max(rivals, key=stacks.__getitem__), max(1, paid[view.seat]))


def _takings(view: View, rivals: list[int], paid: dict[int, int], equity: float, pot: int) -> float:
    """The expected winnings, allowing for later betting, which hurts weak hands and pays strong
    ones.
    """
    course = view.variant.course
    rounds = sum(stage is not Stage.DRAW for stage in course[course.index(view.stage) + 1 :])
    order = clockwise(view.button + 1, len(view.players))
    is_last = [seat for seat in order if seat == view.seat or seat in rivals][-1] == view.seat
    lead = min(1, equity * (len(rivals) + 1) / 2)
    gain = PAID_OFF * (lead - 0.55) - (0 if is_last else OUT_OF_POSITION)
    equity /= equity + (1 - equity) * _risk(view, rivals, paid)
    return equity * pot * (1 + gain * sqrt(rounds) * _room_to_bet(view, rivals, paid, pot))
