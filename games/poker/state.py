"""A hand of poker, as its facts add up."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from games.engine.cards import Cards, without
from games.engine.rules import Fact, NewRound
from games.engine.seats import clockwise, put
from games.poker.facts import (
    Acted,
    Action,
    Advanced,
    Awarded,
    Claim,
    Dealt,
    Drew,
    Opened,
    Revealed,
    SatOut,
    Showed,
)
from games.poker.variants import VARIANTS, PokerOptions, PokerVariant, Stage

STARTING_STACK = 1000
NOT_OPENED = Opened(0, 0, 0, 0, 0, ())


class Event(NamedTuple):
    """A step of the hand that everyone saw."""

    stage: Stage
    seat: int | None
    verb: str
    """An action, "bet" for a first one, "draw", or "deal" for the board.

    `View.log` also has "return", for a bet that nobody called, and `View.forced_bets` has
    "ante", "small blind" and "big blind".
    """
    amount: int = 0
    """The chips of a call, the total of a bet or raise, or the cards of a draw."""
    cards: Cards = ()

    @property
    def is_raise(self) -> bool:
        """Whether it is a raise or a first bet."""
        return self.verb in ("bet", "raise")


@dataclass(frozen=True)
class Player:
    stack: int = STARTING_STACK
    first_stack: int = STARTING_STACK
    """The stack at the start of the last hand that this seat was dealt into."""
    last_hand: int = 0
    cards: Cards = ()
    bet: int = 0
    """The chips put in during this betting round."""
    paid: int = 0
    """The chips put in during the whole hand, including the ante."""
    has_acted: bool = False
    has_folded: bool = False
    showed: Showed | None = None
    has_revealed: bool = False
    discarded: Cards = ()

    @property
    def is_in(self) -> bool:
        return bool(self.cards) and not self.has_folded


@dataclass(frozen=True)
class Hand:
    options: PokerOptions
    players: tuple[Player, ...]
    number: int = 0
    opened: Opened = NOT_OPENED
    stage: Stage = Stage.FIRST_BETS
    board: Cards = ()
    cards_used: int = 0
    """How many cards of the stock have been dealt."""
    current_bet: int = 0
    full_raise: int = 0
    last_to_act: int = 0
    events: tuple[Event, ...] = ()
    awards: tuple[Awarded, ...] = ()
    returned: Awarded | None = None
    """A bet that nobody called. It ends the betting, so a hand has one at most."""

    @property
    def variant(self) -> PokerVariant:
        return VARIANTS[self.options.variant]

    @property
    def is_done(self) -> bool:
        return self.number == 0 or bool(self.awards)

    def contenders(self) -> list[int]:
        """The seats still in the hand, from the left of the button."""
        seats = clockwise(self.opened.button + 1, len(self.players))
        return [seat for seat in seats if self.players[seat].is_in]

    def next_cards(self, count: int) -> Cards:
        return tuple(sorted(self.opened.stock[self.cards_used : self.cards_used + count]))


Part = TypeVar("Part", Hand, Player)


def apply(hand: Hand, fact: Fact) -> Hand:
    match fact:
        case NewRound(number):
            return Hand(hand.options, (Player(),) * len(hand.players), number)
        case Opened(big_seat=seat, big_blind=blind):
            return _changed(
                hand, opened=fact, current_bet=blind, full_raise=blind, last_to_act=seat
            )
        case Dealt(seat, cards, stack, blind):
            ante = min(hand.opened.ante, stack)
            hand = _set(hand, seat, cards=cards, stack=stack - ante, first_stack=stack, paid=ante)
            return _pay(_set(hand, seat, last_hand=hand.number), seat, blind)
        case SatOut(seat, last_hand, first_stack):
            return _set(hand, seat, stack=0, first_stack=first_stack, last_hand=last_hand)
        case Acted():
            return _act(hand, fact)
        case Advanced():
            return _advance(hand, fact)
        case Drew(seat, discarded, drawn):
            cards = tuple(sorted(without(hand.players[seat].cards, discarded) + drawn))
            hand = _set(hand, seat, cards=cards, discarded=discarded)
            hand = _after_turn(hand, seat, "draw", len(drawn))
            return _changed(hand, cards_used=hand.cards_used + len(drawn))
        case Showed(seat):
            return _set(hand, seat, showed=fact)
        case Revealed(seat):
            return _set(hand, seat, has_revealed=True)
        case Awarded(seat, Claim.UNCALLED, amount):
            return _changed(_pay(hand, seat, -amount), returned=fact)
        case Awarded(seat, _, amount):
            hand = _set(hand, seat, stack=hand.players[seat].stack + amount)
            return _changed(hand, awards=(*hand.awards, fact))
    raise TypeError(fact)


def _changed(part: Part, **changes: Any) -> Part:
    """A faster `dataclasses.replace`, since one fact makes several copies.

    It copies every attribute, so neither class may have a `cached_property`.
    """
    copy = object.__new__(type(part))
    vars(copy).update(vars(part), **changes)
    return copy


def _set(hand: Hand, seat: int, **changes: Any) -> Hand:
    return _changed(hand, players=put(hand.players, seat, _changed(hand.players[seat], **changes)))


def _pay(hand: Hand, seat: int, chips: int) -> Hand:
    player = hand.players[seat]
    return _set(
        hand, seat, stack=player.stack - chips, bet=player.bet + chips, paid=player.paid + chips
    )


def _after_turn(hand: Hand, seat: int, verb: str, amount: int) -> Hand:
    events = (*hand.events, Event(hand.stage, seat, verb, amount))
    return _changed(_set(hand, seat, has_acted=True), last_to_act=seat, events=events)


def _act(hand: Hand, fact: Acted) -> Hand:
    hand = _set(_pay(hand, fact.seat, fact.chips), fact.seat, has_folded=fact.kind is Action.FOLD)
    if fact.kind is not Action.RAISE:
        return _after_turn(hand, fact.seat, fact.kind.value, fact.chips)
    total = hand.players[fact.seat].bet
    hand = _after_turn(hand, fact.seat, "raise" if hand.current_bet else "bet", total)
    full_raise = max(hand.full_raise, total - hand.current_bet)
    return _changed(hand, current_bet=total, full_raise=full_raise)


def _advance(hand: Hand, fact: Advanced) -> Hand:
    dealt = (Event(fact.stage, None, "deal", cards=fact.cards),) if fact.cards else ()
    return _changed(
        hand,
        players=tuple(_changed(player, bet=0, has_acted=False) for player in hand.players),
        stage=fact.stage,
        board=hand.board + fact.cards,
        cards_used=hand.cards_used + len(fact.cards),
        current_bet=0,
        full_raise=hand.opened.big_blind,
        last_to_act=hand.opened.button,
        events=hand.events + dealt,
    )
