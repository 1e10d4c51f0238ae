"""The only code that brings chips into a room or takes them out, with the limits on doing so."""

from datetime import timedelta

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.rooms.evening import Evening
from games.rooms.models import Member, State, Transfer

STACK_IS_KEPT_FOR = timedelta(hours=1)
"""A player who comes back within this time must bring at least what they took away."""
DOUBLE_TAP = timedelta(seconds=10)
MOST_ON_THE_TABLE = 1_000_000_000
"""So that any stack fits the database's integers."""


def transfer(evening: Evening, member: Member, kind: Transfer.Kind, chips: int) -> None:
    """Record chips coming in or going out. The caller must save the member."""
    if kind == Transfer.Kind.CASH_OUT:
        member.stack, member.taken = member.stack - chips, member.taken + chips
    else:
        member.stack, member.bought = member.stack + chips, member.bought + chips
    hands = evening.room.hands_played
    member.transfers.create(kind=kind, chips=chips, after_hand=hands, made_at=evening.now)


def stack_to_bring_back(evening: Evening, member: Member | None) -> int:
    if member is None or evening.room.is_tournament or not evening.room.hands_played:
        return 0
    last = member.transfers.last()
    if last is None or last.kind != Transfer.Kind.CASH_OUT:
        return 0
    return last.chips if evening.now - last.made_at < STACK_IS_KEPT_FOR else 0


def chips_to_sit_with(evening: Evening, member: Member | None, asked: int | None) -> int:
    room, earlier = evening.room, stack_to_bring_back(evening, member)
    check_entry(evening)
    if asked is not None:
        _check_amount(asked, room.least_buy_in, max(room.buy_in, earlier))
    chips = max(room.buy_in if asked is None else asked, earlier)
    _check_table_limit(evening, chips)
    return chips


def check_top_up(evening: Evening, member: Member, asked: int | None) -> None:
    """Raise unless the member may buy these chips.

    During their hand nobody knows what their stack will be, so the cap is applied when it ends.
    """
    room = evening.room
    check_entry(evening)
    if room.is_tournament and member.stack:
        message = _("In a tournament you can buy chips only when you have none left.")
        raise Refused(message, code="not_busted")
    most = room.buy_in - (0 if evening.is_in_hand(member) else member.stack)
    if most <= 0:
        message = _("You can top up to %(most)s chips, and already have %(stack)s.")
        stack, cap = intcomma(member.stack), intcomma(room.buy_in)
        raise Refused(message, code="stack_is_full", most=cap, stack=stack)
    if asked is not None:
        _check_amount(asked, room.buy_in if room.is_tournament else 1, most)
    _check_table_limit(evening, asked or most)


def top_up(evening: Evening, member: Member, asked: int | None) -> None:
    """Add as many of the chips as still fit under the buy-in, which may be none."""
    most = evening.room.buy_in - member.stack
    chips = min(asked or most, most)
    if chips <= 0 or not fits_on_table(evening, chips):
        return
    transfer(evening, member, Transfer.Kind.TOP_UP, chips)
    if member.state == State.BUSTED:
        evening.set_ready(member)
    else:
        member.save()


def is_sent_twice(evening: Evening, member: Member, asked: int | None) -> bool:
    """Whether the same purchase was made a moment ago, with no hand ending since."""
    last = member.transfers.last()
    if last is None or last.kind != Transfer.Kind.TOP_UP:
        return False
    is_fresh = evening.now - last.made_at < DOUBLE_TAP
    was_capped = member.stack >= evening.room.buy_in and (
        asked is None or last.chips < asked <= evening.room.buy_in
    )
    is_same = was_capped or asked == last.chips
    return is_fresh and is_same and last.after_hand == evening.room.hands_played


def check_entry(evening: Evening) -> None:
    if not evening.room.is_entry_open(evening.now):
        raise Refused(_("Entry to this tournament has closed."), code="entry_closed")


def _check_amount(chips: int, least: int, most: int) -> None:
    if not least <= chips <= most:
        raise Refused(
            _("You can buy exactly %(most)s chips.")
            if least == most
            else _("Choose a whole number of chips from %(least)s to %(most)s."),
            code="chips_out_of_range",
            least=intcomma(least),
            most=intcomma(most),
        )


def fits_on_table(evening: Evening, chips: int) -> bool:
    return sum(member.stack for member in evening.members) + chips <= MOST_ON_THE_TABLE


def _check_table_limit(evening: Evening, chips: int) -> None:
    if not fits_on_table(evening, chips):
        message = _("A table holds at most %(most)s chips.")
        raise Refused(message, code="too_many_chips", most=intcomma(MOST_ON_THE_TABLE))
