"""The expert's bets wherever a solution covers the hand: by the charts, or against one rival."""

from bisect import bisect_left
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.engine.cards import Cards
from games.poker.expert import readings
from games.poker.expert.briefing import briefing_of
from games.poker.expert.hand_ladders import starting_ladder, starting_standing
from games.poker.expert.readings import Drawn, Step, Terms
from games.poker.facts import Action, Bet
from games.poker.solver import book
from games.poker.solver.arrays import Floats, Integers
from games.poker.solver.hole_cards import hole_number
from games.poker.solver.spots import FOLD, STAY, Choice, Spot
from games.poker.stakes import opponents
from games.poker.variants import Stage
from games.poker.view import View


class Mix(NamedTuple):
    """How the expert would play every hand that it might hold."""

    bets: list[Bet]
    chances: Floats
    """The probability of each bet, for each group of hands."""
    of_hand: Integers

    def choose(self, view: View, rng: Random) -> Bet:
        chances = self.chances[:, self.of_hand[_hand_number(view)]]
        if briefing_of(view).mixes:
            return rng.choices(self.bets, chances.tolist())[0]
        return self.bets[chances.argmax()]


def mix(view: View, effort: float = 1.0) -> Mix | None:
    """The solved strategy here, or None if three or more are in a pot that the charts don't
    cover."""
    assert view.seat is not None
    start, steps = history(view)
    terms = Terms(view.variant.key, start, view.seat, briefing_of(view), effort)
    rival, *others = opponents(view)
    if others:
        if not (solution := readings.from_the_charts(terms, steps)):
            return None
        spot, groups = start, book.starting_groups(terms.variant)
        for step in steps:
            assert isinstance(step, int)
            spot = spot.after(step)
    else:
        solution = readings.solution(terms, rival, steps)
        spot, groups, *_ = readings.read(terms, rival, steps)
    bets = [_bet(view, choice) for choice in solution.real_choices(spot)]
    return Mix(bets, solution.chances(), groups.of_hand)


def history(view: View) -> tuple[Spot, tuple[Step, ...]]:
    """The hand so far, in the solver's terms."""
    stacks = [each.first_stack * each.was_dealt_in for each in view.players]
    start = Spot.dealt(stacks, view.button, view.blinds, view.ante)
    return start, tuple(_steps(view, start))


def _steps(view: View, spot: Spot) -> Iterator[Step]:
    board: Cards = ()
    counts = {}
    for event in view.events:
        if event.verb == "deal":
            board, spot = board + event.cards, spot.next_round()
            yield board
        elif event.verb == "draw":
            counts[event.seat] = event.amount
            if len(counts) == len(spot.live):
                spot = spot.next_round()
                drew = counts[view.seat], counts[opponents(view)[0]]
                yield Drawn(drew, view.own.cards, view.discarded)
        else:
            passive = FOLD if event.verb == "fold" else STAY
            choice = min(event.amount, spot.most) if event.is_raise else passive
            spot = spot.after(choice)
            yield choice


def _bet(view: View, choice: Choice) -> Bet:
    assert view.offer
    if choice == FOLD:
        return view.offer.give_up
    if choice == STAY or not view.offer.raises:
        return view.offer.stay
    return Bet(Action.RAISE, max(choice, view.offer.raises[0]))


def _hand_number(view: View) -> int:
    if view.variant.board_cards:
        return hole_number(view.own.cards)
    if view.stage is not Stage.FIRST_BETS:
        return -1
    standings = starting_ladder(view.variant.key).standings
    own = starting_standing(view.own.cards, view.variant.key)
    return min(bisect_left(standings, own), len(standings) - 1)
