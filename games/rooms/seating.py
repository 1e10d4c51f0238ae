"""Sitting down in a room and getting up. These functions must be called inside `changing`."""

from collections.abc import Iterator
from itertools import chain, count
from operator import attrgetter

from games.engine.names import name_key
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.models.bot_styles import style_of
from games.poker.rules import RULES
from games.rooms import chips
from games.rooms.evening import Evening
from games.rooms.models import Member, Request, State, Status, Transfer
from games.tables import presence
from games.tables.errors import TableFull
from games.tables.seating import BOT_NAMES

MOST_MEMBERS = 100
"""There is a limit because everyone who has sat stays in the ledger, which every change reads."""


def check_free_seat(evening: Evening, member: Member | None) -> None:
    if not evening.free_seats:
        raise TableFull(_("This table is full."))
    if member is None and len(evening.members) >= MOST_MEMBERS:
        message = _("A room is for at most %(most)s players in all. Open a new one.")
        raise TableFull(message, code="too_many_players", most=MOST_MEMBERS)


def seat_player(evening: Evening, player: Player, asked: int | None) -> None:
    _seat(evening, evening.find_member(player), asked, player=player)


def grant(evening: Evening, request: Request) -> None:
    """Approve a request.

    A seat is taken at once, and chips are bought once the buyer is between hands.
    """
    member = evening.find_member(request.player)
    if member and not member.has_left:
        request.is_approved = True
        request.save()
    else:
        seat_player(evening, request.player, request.chips)
        evening.drop_request(request.player)


def seat_bot(evening: Evening, level: Level) -> None:
    """Seat a bot, reusing one of this level that sat here earlier if there is one."""
    gone = (each for each in evening.members if each.is_built_in and each.seat is None)
    member = next((each for each in gone if each.bot_level == level), None)
    _seat(evening, member, None, bot_level=level, bot_name=next(_free_names(evening.members)))


def send_away(evening: Evening, member: Member) -> None:
    """Make a member leave. If they are in a hand, they are folded, and leave when it ends."""
    evening.drop_request(member.player)
    if not evening.is_in_hand(member):
        stand_up(evening, member)
        return
    member.next_state = State.LEFT
    member.save()
    if member.player:
        presence.leave(evening.table.match.pk, member.player)


def suspend(evening: Evening, member: Member) -> None:
    """Sit a suspended member out, so that they can play on if they are soon reinstated."""
    if not evening.is_in_hand(member):
        if member.is_ready:
            evening.set_state(member, State.SITTING_OUT)
    elif member.player and not evening.absence_of(member):
        presence.step_out(evening.table.match.pk, member.player)


def stand_up(evening: Evening, member: Member) -> None:
    """Cash a member out.

    In a tournament that has started, their chips and their seat stay instead.
    """
    room = evening.room
    if member.stack and not (room.is_tournament and room.status != Status.OPEN):
        chips.transfer(evening, member, Transfer.Kind.CASH_OUT, member.stack)
    if not member.stack:
        member.seat = None
    evening.drop_request(member.player)
    evening.set_state(member, State.LEFT)


def keep_a_host(evening: Evening) -> None:
    """When the host has left, whoever has sat longest takes over. An empty room keeps its host."""
    host = evening.find_member(evening.room.host)
    if host and not host.has_left and evening.room.host.is_active:
        return
    for member in sorted(evening.people, key=attrgetter("seated_at", "pk")):
        if member.player and may_host(evening, member):
            evening.room.host = member.player
            return


def may_host(evening: Evening, member: Member) -> bool:
    """Whether a member can be host.

    One who is leaving can't, or a removed player could readmit themselves.
    """
    return bool(member.player and member.player.is_active) and not evening.is_leaving(member)


def keep_names_apart(evening: Evening) -> None:
    """Rename any bot that has the same name as a person in the room.

    The new name is one that gives the bot the same playing style.
    """
    taken = {name_key(each.name) for each in evening.members if not each.is_built_in}
    for bot in evening.members:
        if bot.is_built_in and name_key(bot.name) in taken:
            alike = (
                name
                for name in _free_names(evening.members)
                if style_of(RULES, bot.bot_level, name) == bot.bot_style
            )
            bot.bot_name = next(alike)
            bot.save()


def _seat(evening: Evening, member: Member | None, asked: int | None, **newcomer: object) -> None:
    check_free_seat(evening, member)
    stack = chips.chips_to_sit_with(evening, member, asked)
    seat = _choose_seat(evening, member)
    if member is None:
        member = evening.room.members.create(seat=seat, state_since=evening.now, **newcomer)
        evening.members.append(member)
    member.seat, member.seated_at, member.timeouts = seat, evening.now, 0
    chips.transfer(evening, member, Transfer.Kind.BUY_IN, stack)
    evening.set_ready(member)


def _choose_seat(evening: Evening, member: Member | None) -> int:
    """The member's last seat if it is free, so that they can't pick a better one by standing up.

    Otherwise it is the free seat that is farthest from the others.
    """
    last = member.shares.order_by("pk").last() if member else None
    if last and last.seat in evening.free_seats:
        return last.seat
    return max(evening.free_seats, key=lambda seat: _elbow_room(evening, seat))


def _elbow_room(evening: Evening, seat: int) -> list[int]:
    """The distances from a seat to the occupied ones, nearest first."""
    count = evening.room.seat_count
    return sorted(min((seat - each) % count, (each - seat) % count) for each in evening.seated)


def _free_names(members: list[Member]) -> Iterator[str]:
    taken = {name_key(member.name) for member in members}
    names = chain(BOT_NAMES, (f"{name} {number}" for number in count(2) for name in BOT_NAMES))
    return (name for name in names if name_key(name) not in taken)
