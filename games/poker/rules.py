"""The course of a match: hand after hand, until the chips or the hands run out."""

from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random
from typing import Any

from games.engine.cards import Cards, repeated
from games.engine.errors import IllegalMove
from games.engine.rules import Fact, Level, Rules
from games.engine.translation import gettext_lazy as _
from games.poker import betting, bots, dealer
from games.poker.chances import view_with_chances
from games.poker.expert import expert
from games.poker.facts import Acted, Action, Bet, Drew, Move, Muck, Revealed, Show, Swap
from games.poker.state import Hand, Player, apply
from games.poker.variants import VARIANTS, PokerOptions, Stage
from games.poker.view import View, may_show

TIME_TO_SEE_CARDS = 3
"""In bot delays. Each hand that is shown by choice postpones the next deal by this much."""


class Poker(Rules[PokerOptions, Hand, Move, View]):
    options = PokerOptions
    view_type = View
    move_types = (Bet, Swap, Show)
    variants = tuple(VARIANTS.values())
    styles = bots.STYLES
    bots = {Level.EASY: bots.easy, Level.MEDIUM: bots.medium, Level.EXPERT: expert}
    keeps_secrets = True

    apply = staticmethod(apply)
    view = staticmethod(view_with_chances)
    waiting = staticmethod(betting.waiting)

    def start(self, options: PokerOptions, seats: int) -> Hand:
        return Hand(options, (Player(),) * seats)

    def deal(self, state: Hand, rng: Random) -> list[Fact]:
        return dealer.next_hand(state, rng) if state.is_done else dealer.go_on(state)

    def resolve(self, state: Hand, seat: int, move: Move | Muck) -> list[Fact]:
        if state.stage is Stage.DRAW:
            if not isinstance(move, Swap):
                raise IllegalMove(
                    _("This is the draw. Swap some cards, or keep them all."), code="must_draw"
                )
            return [_draw(state, seat, move.cards)]
        if isinstance(move, Muck):
            return [Acted(seat, Action.FOLD, 0)]
        if not isinstance(move, Bet):
            raise IllegalMove(
                _("This is a betting round, so no cards can be swapped."), code="not_drawing"
            )
        return [betting.act(state, seat, move)]

    def resolve_aside(self, state: Hand, seat: int, aside: Show) -> list[Fact]:
        return [_show(state, seat, aside.hand)]

    def recall(self, state: Hand, fact: Acted | Drew | Revealed) -> Any:
        if isinstance(fact, Revealed):
            return Show(state.number)
        if isinstance(fact, Drew):
            return Swap(fact.discarded)
        if fact.kind is Action.FOLD and not betting.offer(state, fact.seat).can_fold:
            return Muck()
        total = state.players[fact.seat].bet + fact.chips
        return Bet(fact.kind, total if fact.kind is Action.RAISE else None)

    def moves(self, view: View) -> Iterator[Move]:
        if view.may_draw:
            for count in range(len(view.own.cards) + 1):
                yield from map(Swap, combinations(view.own.cards, count))
        elif view.offer:
            yield from dict.fromkeys([view.offer.give_up, view.offer.stay])
            yield from (Bet(Action.RAISE, total) for total in view.offer.raises)

    def describe(self, view: View, move: Move) -> str:
        return view.describe(move)

    def on_timeout(self, view: View, rng: Random) -> Move:
        return next(self.moves(view))

    def on_absence(self, view: View, rng: Random) -> Any:
        return Swap() if view.may_draw else Muck()

    def is_over(self, state: Hand) -> bool:
        with_chips = sum(player.stack > 0 for player in state.players)
        is_last = state.opened.is_last or state.number >= state.options.hands
        return state.is_done and (with_chips == 1 or is_last)

    def is_out(self, state: Hand, seat: int) -> bool:
        return self.scores(state)[seat] == 0

    def scores(self, state: Hand) -> tuple[int, ...]:
        """If the match ends in the middle of a hand, everyone takes back what they have paid."""
        return tuple(each.stack + (0 if state.is_done else each.paid) for each in state.players)

    def standings(self, state: Hand) -> list[tuple[int, ...]]:
        return [
            (chips,) if chips else (0, player.last_hand, player.first_stack)
            for chips, player in zip(self.scores(state), state.players, strict=True)
        ]

    def usual_turns(self, options: PokerOptions, seats: int) -> int:
        """An estimate that assumes that few stacks outlast four levels of the blinds."""
        return min(options.hands, 4 * options.blinds_double_every or 200) * (4 + seats)

    def pause(self, state: Hand, people: Collection[int]) -> float:
        if state.is_done:
            shown = sum(player.has_revealed for player in state.players)
            return _time_to_read(state, people) + TIME_TO_SEE_CARDS * shown
        is_followed = _is_followed(state, people)
        if betting.is_face_up(state) and len(state.board) < state.variant.board_cards:
            return 2.5 if is_followed or len(people) > 1 else 1.2
        return 1.2 if is_followed else 0.15

    def final_pause(self, state: Hand, people: Collection[int]) -> float:
        """Cards that are shown by choice delay the next hand of a room, but not a match's
        result."""
        if state.is_done and not state.opened.is_last:
            return _time_to_read(state, people)
        return self.pause(state, people)


def _time_to_read(hand: Hand, people: Collection[int]) -> float:
    is_followed = _is_followed(hand, people)
    if any(player.showed for player in hand.players):
        return 7 + len(hand.awards) if is_followed else 3
    if len(people) > 1:
        return 4  # Time to decide whether to show the others a bluff.
    return 3 if is_followed else 1.5


def _is_followed(hand: Hand, people: Collection[int]) -> bool:
    return any(hand.players[seat].is_in for seat in people)


def _show(hand: Hand, seat: int, number: int) -> Revealed:
    cards = hand.players[seat].cards
    if number != hand.number:
        raise IllegalMove(
            _("Only the latest hand can be shown, until the next is dealt."), code="wrong_hand"
        )
    if not cards:
        raise IllegalMove(_("You weren't dealt into this hand."), code="not_dealt_in")
    if not hand.is_done:
        raise IllegalMove(_("You can show your cards once the hand is over."), code="hand_not_over")
    if not may_show(hand, seat):
        raise IllegalMove(_("Your cards have already been shown."), code="already_shown")
    return Revealed(seat, cards)


def _draw(hand: Hand, seat: int, cards: Cards) -> Drew:
    held = hand.players[seat].cards
    if twice := repeated(cards):
        raise IllegalMove(
            _("The %(card)s is there twice. Swap from none to all %(most)s of your own cards."),
            code="repeated_card",
            card=twice.name,
            most=len(held),
        )
    for card in cards:
        if card not in held:
            raise IllegalMove(
                _("You don't hold %(card)s. Swap from none to all %(most)s of your own cards."),
                code="card_not_held",
                card=card.definite_name,
                most=len(held),
            )
    return Drew(seat, tuple(sorted(cards)), hand.next_cards(len(cards)))


RULES = Poker()
