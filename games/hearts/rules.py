"""The course of a match: deal, pass, thirteen tricks, score."""

from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random

from games.engine.cards import Card, Cards, repeated, shuffled
from games.engine.errors import IllegalMove
from games.engine.rules import Fact, Level, NewRound, Rules, Variant
from games.engine.translation import gettext_lazy as _
from games.hearts import bots
from games.hearts.expert import expert
from games.hearts.options import HOUSE_RULES, HeartsOptions
from games.hearts.scoring import as_shown, best_play, score, trick_points
from games.hearts.settled import is_settled
from games.hearts.state import (
    PASS_SIZE,
    SEATS,
    TRICKS,
    Deal,
    Dealt,
    Move,
    PassCards,
    Passed,
    Passing,
    PlayCard,
    Played,
    Took,
    apply,
)
from games.hearts.turns import broken_limits, waiting
from games.hearts.view import View, view


def check_pass(cards: Cards) -> None:
    if len(cards) != PASS_SIZE:
        raise IllegalMove(
            _("Choose three cards to pass, not %(given)s."),
            code="wrong_pass_size",
            given=len(cards),
        )
    if twice := repeated(cards):
        raise IllegalMove(
            _("Pass three different cards: the %(card)s is there twice."),
            code="repeated_card",
            card=twice.name,
        )


class Hearts(Rules[HeartsOptions, Deal, Move, View]):
    options = HeartsOptions
    view_type = View
    move_types = (PlayCard, PassCards)
    variants = (
        Variant(
            key="standard",
            title=_("Standard Hearts"),
            summary=_("Pass three, dodge the queen, or shoot the moon."),
            seats=range(SEATS, SEATS + 1),
            fixed={"rules": "standard"},
            adjustable=("target", "deals", *HOUSE_RULES),
            brief={"target": 50},
        ),
        Variant(
            key="simple",
            title=_("Simple Hearts"),
            summary=_("One deal, no passing. Take as few hearts as you can."),
            seats=range(SEATS, SEATS + 1),
            fixed={"rules": "simple"},
        ),
    )
    bots = {Level.EASY: bots.easy, Level.MEDIUM: bots.medium, Level.EXPERT: expert}

    apply = staticmethod(apply)
    view = staticmethod(view)
    waiting = staticmethod(waiting)
    is_settled = staticmethod(is_settled)

    def start(self, options: HeartsOptions, seats: int) -> Deal:
        return Deal(options)

    def deal(self, state: Deal, rng: Random) -> list[Fact]:
        cycle = [Passing.NONE] if state.options.simple else list(Passing)
        passing = cycle[state.number % len(cycle)]
        deck = shuffled(rng)
        hands = [
            Dealt(seat, tuple(sorted(deck[seat::SEATS])), passing, total)
            for seat, total in enumerate(state.totals)
        ]
        return [NewRound(state.number + 1), *hands]

    def resolve(self, state: Deal, seat: int, move: Move) -> list[Fact]:
        if isinstance(move, PassCards):
            return _pass(state, seat, move.cards)
        return _play(state, seat, move.card)

    def recall(self, state: Deal, fact: Passed | Played) -> Move:
        return PassCards(fact.cards) if isinstance(fact, Passed) else PlayCard(fact.card)

    def moves(self, view: View) -> Iterator[Move]:
        if view.is_passing:
            return map(PassCards, combinations(sorted(view.legal), PASS_SIZE))
        return map(PlayCard, view.legal)

    def is_over(self, state: Deal) -> bool:
        if deals := state.options.deal_count:
            return state.is_done and state.number >= deals
        return state.is_done and max(state.totals) >= state.options.target

    def scores(self, state: Deal) -> tuple[int, ...]:
        return tuple(as_shown(total, state.options) for total in state.totals)

    def standings(self, state: Deal) -> list[int]:
        return [-total for total in state.totals]

    def is_forced(self, view: View) -> bool:
        return len(view.legal) == 1

    def usual_turns(self, options: HeartsOptions, seats: int) -> int:
        """Each deal has a pass and 52 cards. The worst player takes about ten points a deal."""
        return 53 * (options.deal_count or options.target // 10)

    def pause(self, state: Deal, people: Collection[int]) -> float:
        """Someone who is alone with the bots has nobody else to watch, and waits less."""
        is_alone = len(people) == 1
        if state.is_done:
            return 6 if is_alone and state.moon is None else 9
        if len(state.tricks) < TRICKS - 1 and is_settled(state):
            return 2.3  # Time to read why the rest is played out.
        if state.trick:
            return 0.4 if is_alone else 1
        return 1.2 if is_alone else 2.3

    def final_pause(self, state: Deal, people: Collection[int]) -> float:
        return 4  # Only the last trick needs time, because the result shows the scores.


def _pass(deal: Deal, seat: int, cards: Cards) -> list[Fact]:
    if not deal.is_passing:
        raise IllegalMove(_("There is nothing to pass now. Play one card."), code="not_passing")
    check_pass(cards)
    for card in cards:
        _check_held(deal, seat, card)
    return [Passed(seat, tuple(sorted(cards)))]


def _play(deal: Deal, seat: int, card: Card) -> list[Fact]:
    if deal.is_passing:
        raise IllegalMove(_("Pass three cards before you play one."), code="must_pass")
    _check_held(deal, seat, card)
    if limit := broken_limits(deal, seat).get(card):
        raise IllegalMove(limit.reason, code=limit.code)
    played = Played(seat, len(deal.tricks) + 1, card)
    plays = (*deal.trick, played)
    if len(plays) < SEATS:
        return [played]
    took = Took(best_play(plays).seat, played.trick, trick_points(plays, deal.options))
    deal = apply(apply(deal, played), took)
    return [played, took, *(score(deal) if deal.is_done else [])]


def _check_held(deal: Deal, seat: int, card: Card) -> None:
    if card not in deal.hands[seat]:
        message = _("You don't hold %(card)s.")
        raise IllegalMove(message, code="card_not_held", card=card.definite_name)


RULES = Hearts()
