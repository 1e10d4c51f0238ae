"""No-limit betting: whose turn it is, what they may do, and why a bet is refused."""

from dataclasses import dataclass

from games.engine.errors import IllegalMove
from games.engine.seats import clockwise
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.poker.facts import Acted, Action, Bet
from games.poker.state import Hand, Player
from games.poker.variants import Stage


@dataclass(frozen=True)
class Offer:
    call: int
    """The chips that it costs to stay in. If this is 0, the player can check but can't fold."""
    min_raise_to: int | None = None
    max_raise_to: int | None = None

    @property
    def can_fold(self) -> bool:
        return self.call > 0

    @property
    def raises(self) -> range:
        if self.min_raise_to is None or self.max_raise_to is None:
            return range(0)
        return range(self.min_raise_to, self.max_raise_to + 1)

    @property
    def stay(self) -> Bet:
        return Bet(Action.CALL if self.call else Action.CHECK)

    @property
    def give_up(self) -> Bet:
        return Bet(Action.FOLD if self.call else Action.CHECK)


def waiting(hand: Hand) -> tuple[int, ...]:
    if hand.is_done or len(hand.contenders()) < 2:
        return ()
    seats = clockwise(hand.last_to_act + 1, len(hand.players))
    return next(((seat,) for seat in seats if _is_asked(hand, seat)), ())


def is_face_up(hand: Hand) -> bool:
    """Whether the remaining hands are turned face up, because nobody has a bet or draw left to
    make.
    """
    seats = hand.contenders()
    if hand.is_done or len(seats) < 2 or sum(hand.players[seat].stack > 0 for seat in seats) > 1:
        return False
    course = hand.variant.course
    return Stage.DRAW not in course[course.index(hand.stage) + 1 :] and not waiting(hand)


def offer(hand: Hand, seat: int) -> Offer:
    player = hand.players[seat]
    facing = hand.current_bet - player.bet
    may_raise = (
        (not player.has_acted or facing >= hand.full_raise)
        and player.stack > facing
        and any(other.stack + other.bet > hand.current_bet for other in _opponents(hand, seat))
    )
    if not may_raise:
        return Offer(min(facing, player.stack))
    all_in = player.stack + player.bet
    return Offer(facing, min(hand.current_bet + hand.full_raise, all_in), all_in)


def act(hand: Hand, seat: int, bet: Bet) -> Acted:
    offered = offer(hand, seat)
    player = hand.players[seat]
    is_call_all_in = offered.call == player.stack
    if bet.action is Action.RAISE:
        _check_may_raise(offered, is_call_all_in)
        total = _raise_total(offered.raises, bet.amount, is_first_bet=not hand.current_bet)
        return Acted(seat, bet.action, total - player.bet)
    if bet.amount is not None:
        raise IllegalMove(
            _("A %(action)s takes no amount."), code="unexpected_key", action=bet.action.label
        )
    if offered.call and bet.action is Action.CHECK:
        raise IllegalMove(
            _("You can't check: it costs %(chips)s to stay in, which puts you all-in.")
            if is_call_all_in
            else _("You can't check: it costs %(chips)s to stay in."),
            code="cannot_check",
            chips=intcomma(offered.call),
        )
    if not offered.call and bet.action is Action.FOLD:
        raise IllegalMove(_("You can't fold, because checking is free."), code="checking_is_free")
    if not offered.call and bet.action is not Action.CHECK:
        raise IllegalMove(_("You can't call, because checking is free."), code="checking_is_free")
    return Acted(seat, bet.action, offered.call if bet.action is Action.CALL else 0)


def _check_may_raise(offered: Offer, is_call_all_in: bool) -> None:
    if not offered.raises and offered.call:
        raise IllegalMove(
            _("You can't raise now. You can only call %(chips)s, all-in, or fold.")
            if is_call_all_in
            else _("You can't raise now. You can only call %(chips)s or fold."),
            code="cannot_raise",
            chips=intcomma(offered.call),
        )
    if not offered.raises:
        raise IllegalMove(_("You can't raise now. You can only check."), code="cannot_raise")


def _raise_total(raises: range, amount: int | None, is_first_bet: bool) -> int:
    if isinstance(amount, int) and amount in raises:
        return amount
    if len(raises) == 1:
        raise IllegalMove(
            _("Your only bet is all-in, for %(chips)s.")
            if is_first_bet
            else _("Your only raise is all-in, to %(chips)s."),
            code="raise_out_of_range",
            chips=intcomma(raises[0]),
        )
    raise IllegalMove(
        _("Bet a whole number of chips from %(least)s to %(most)s.")
        if is_first_bet
        else _("Raise to a whole number of chips from %(least)s to %(most)s."),
        code="raise_out_of_range",
        least=intcomma(raises[0]),
        most=intcomma(raises[-1]),
    )


def _opponents(hand: Hand, seat: int) -> list[Player]:
    return [hand.players[other] for other in hand.contenders() if other != seat]


def _is_asked(hand: Hand, seat: int) -> bool:
    player = hand.players[seat]
    if hand.stage is Stage.DRAW:
        return player.is_in and not player.has_acted
    if not player.is_in or not player.stack:
        return False
    if all(not other.stack and other.bet <= player.bet for other in _opponents(hand, seat)):
        return False
    return not player.has_acted or player.bet < hand.current_bet
