"""The two things there are to decide, a card and a pass, in the form that the search takes."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from games.hearts.expert.masks import (
    OPENING_LEAD,
    PENALTIES,
    SUIT_OF,
    Mask,
    cards_of,
    each_card,
    mask_of,
)
from games.hearts.expert.stakes import Points, Stakes
from games.hearts.legacy.pass_shortlist import likely_pass, moon_passes, safe_passes
from games.hearts.legacy.playout import NOBODY, play_out
from games.hearts.legacy.position import Position, position
from games.hearts.legacy.sampling import Hands, Sampler
from games.hearts.scoring import MOON_POINTS
from games.hearts.state import SEATS, TRICKS, Move, PassCards, PlayCard
from games.hearts.view import View

PLAY_OUTS_FOR_A_CARD = 480
PLAY_OUTS_FOR_A_PASS = 800
MOON_TRIALS = 24
MOONS_TO_TRY = 2
MOON_DOUBT = 3
"""In points. Real players stop a moon more often than those in a play-out."""


class Plan(NamedTuple):
    cards: Mask
    shoots: bool = False
    """The seat then goes for the moon."""


class Decision(ABC):
    play_outs: int

    def __init__(self, view: View, seat: int, rng: Random) -> None:
        self.view, self.seat, self.rng = view, seat, rng
        self.position = position(view, seat)
        self.sampler = Sampler(view, seat)
        self.stakes = Stakes(view, seat)

    @abstractmethod
    def plans(self) -> list[Plan]:
        """Those that are worth comparing."""

    @abstractmethod
    def ending(self, plan: Plan, hands: Hands) -> Points:
        """How the deal is scored if the cards lie like this."""

    @abstractmethod
    def move(self, plan: Plan) -> Move: ...

    def equivalent(self, cards: Mask) -> Mask:
        """The cards that stand for these in a plan."""
        return cards

    def sample(self) -> Hands:
        return self.sampler.sample(self.rng)

    def cost(self, plan: Plan, ending: Points) -> float:
        return self.stakes[ending] + MOON_DOUBT * plan.shoots

    def _may_shoot(self) -> bool:
        start = self.position
        return start.rules.has_moon and not (sum(start.taken) ^ start.taken[self.seat]) & PENALTIES

    def _is_promising(self, plan: Plan) -> bool:
        endings = (self.ending(plan, self.sample()) for _ in range(MOON_TRIALS))
        moons = sum(sum(each) > MOON_POINTS and each[self.seat] <= 0 for each in endings)
        return moons >= MOONS_TO_TRY


class CardDecision(Decision):
    play_outs = PLAY_OUTS_FOR_A_CARD

    def plans(self) -> list[Plan]:
        cards = sorted({self.equivalent(card) for card in each_card(mask_of(self.view.legal))})
        plans = [Plan(card) for card in cards]
        if len(cards) > 1 and self._may_shoot() and self._is_promising(Plan(0, shoots=True)):
            plans += [Plan(card, shoots=True) for card in cards]
        return plans

    def equivalent(self, cards: Mask) -> Mask:
        """The highest of my cards that is worth the same, with no live card between the two."""
        rules, card, same = self.position.rules, cards, cards
        stops = self.sampler.hidden | self.position.best | rules.queen | rules.jack
        if not card & stops:
            suit = SUIT_OF[card]
            while (card := card << 1) & suit & ~stops:
                same = card & self.sampler.hand or same
        return same

    def ending(self, plan: Plan, hands: Hands) -> Points:
        return play_out(self.position, hands, plan.cards, self.seat if plan.shoots else NOBODY)

    def move(self, plan: Plan) -> Move:
        return PlayCard(*cards_of(plan.cards))


class PassDecision(Decision):
    play_outs = PLAY_OUTS_FOR_A_PASS

    def plans(self) -> list[Plan]:
        plans = [Plan(cards) for cards in safe_passes(self.sampler.hand)]
        moons = [Plan(cards, shoots=True) for cards in moon_passes(self.sampler.hand)]
        return plans + moons if self._is_promising(moons[0]) else plans

    def sample(self) -> Hands:
        """The hands once the other three have passed."""
        hands = super().sample()
        passes = [
            0 if seat == self.seat else likely_pass(hand, self.position.rules.jack)
            for seat, hand in enumerate(hands)
        ]
        giver = self.view.passing.giver
        return [hand ^ passes[seat] | passes[giver(seat)] for seat, hand in enumerate(hands)]

    def ending(self, plan: Plan, hands: Hands) -> Points:
        # My pass moves from the hand that has three too many to the one that is three short.
        hands = [hand if hand.bit_count() == TRICKS else hand ^ plan.cards for hand in hands]
        leader = next(seat for seat in range(SEATS) if hands[seat] & OPENING_LEAD)
        start = Position(self.position.rules, leader)
        return play_out(start, hands, OPENING_LEAD, self.seat if plan.shoots else NOBODY)

    def move(self, plan: Plan) -> Move:
        return PassCards(cards_of(plan.cards))


def decision(view: View, rng: Random) -> Decision:
    assert view.seat is not None
    return (PassDecision if view.is_passing else CardDecision)(view, view.seat, rng)
