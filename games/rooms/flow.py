"""What follows from a change to a room: purchases, freed seats, the next hand, and the end."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings

from games.rooms import chips, hands, seating
from games.rooms.evening import Evening
from games.rooms.models import Member, State, Status
from games.rooms.places import places
from games.tables.flow import result_due_at

SEAT_IS_KEPT_FOR = timedelta(minutes=15)
EMPTY_ROOM_EXPIRY = timedelta(days=1)
IDLE_ROOM_EXPIRY = timedelta(days=7)
BOT_DELAYS_TO_REBUY = 40
"""How long a decided tournament waits for a rebuy while entry is open. It is about half a
minute."""


def proceed(evening: Evening) -> None:
    room = evening.room
    serve_players(evening)
    if room.status == Status.PLAYING and not evening.is_mid_hand:
        _play_on(evening)
    if not room.is_closed and not evening.is_mid_hand and _expires_at(evening) <= evening.now:
        room.status = Status.CLOSED
    if room.is_closed and not room.closed_at:
        _close(evening)
    _run_clock(evening, _is_running(evening))
    room.due_at = min(_times(evening), default=None)


def next_hand_at(evening: Evening) -> datetime:
    """When the next hand may be dealt, which is after a pause for seeing how the last one ended."""
    return (evening.hand and result_due_at(evening.table)) or evening.room.active_at


def ends_at(evening: Evening) -> datetime | None:
    """When a tournament that has been decided will end, unless someone rebuys. Otherwise None."""
    room = evening.room
    if not (room.is_tournament and room.status == Status.PLAYING) or evening.is_mid_hand:
        return None
    holders = [member for member in evening.members if member.stack] + _bots_to_rebuy(evening)
    if len(holders) > 1 and any(person.stack for person in evening.people):
        return None
    may_rebuy = room.is_entry_open(evening.now) and any(not each.stack for each in evening.people)
    if may_rebuy and evening.requests_to_answer:
        return None
    if not may_rebuy:
        return next_hand_at(evening)
    # Nobody could rebuy during an outage, so the wait starts again after one.
    since = max(next_hand_at(evening), room.credited_until or room.created_at)
    return since + timedelta(seconds=BOT_DELAYS_TO_REBUY * settings.CARDSITE_BOT_DELAY)


def seat_freed_at(evening: Evening, member: Member) -> datetime | None:
    room = evening.room
    is_idle = member.state in (State.SITTING_OUT, State.BUSTED)
    is_counted = room.status == Status.PLAYING and not room.is_tournament
    return member.state_since + SEAT_IS_KEPT_FOR if is_idle and is_counted else None


def serve_players(evening: Evening) -> None:
    """Free the seats, make the purchases and drop the requests whose time has come."""
    if evening.room.is_closed:
        return
    for member in evening.people:
        assert member.player
        freed_at = seat_freed_at(evening, member)
        is_going = member.player.deleted_at or (freed_at and freed_at <= evening.now)
        if is_going and member.next_state != State.LEFT:
            seating.send_away(evening, member)
        elif not member.player.is_active:
            seating.suspend(evening, member)
    for request in list(evening.requests):
        buyer = evening.find_member(request.player)
        if not request.player.is_active or not evening.room.is_entry_open(evening.now):
            evening.drop_request(request.player)
        elif request.is_approved and buyer and not evening.is_in_hand(buyer):
            evening.drop_request(request.player)
            chips.top_up(evening, buyer, request.chips)
    seating.keep_a_host(evening)
    seating.keep_names_apart(evening)


def _play_on(evening: Evening) -> None:
    if evening.now < next_hand_at(evening):
        return
    for bot in _bots_to_rebuy(evening):
        chips.top_up(evening, bot, None)
    if end := ends_at(evening):
        if end <= evening.now:
            evening.room.status = Status.CLOSED
    elif hands.can_deal(evening):
        hands.deal(evening)


def _bots_to_rebuy(evening: Evening) -> list[Member]:
    """The busted bots that should rebuy.

    They do so only while a person has chips to play against.
    """
    room = evening.room
    is_on_sale = room.is_entry_open(evening.now) and chips.fits_on_table(evening, room.buy_in)
    if not (is_on_sale and any(person.stack for person in evening.people)):
        return []
    return [each for each in evening.members if each.is_built_in and each.state == State.BUSTED]


def _close(evening: Evening) -> None:
    room = evening.room
    room.closed_at = evening.now
    room.requests.all().delete()
    evening.requests.clear()
    for member, place in places(room, evening.members).items():
        member.place = place
        member.save(update_fields=["place"])


def _is_running(evening: Evening) -> bool:
    if evening.room.status != Status.PLAYING:
        return False
    return evening.is_mid_hand or evening.now < next_hand_at(evening)


def _run_clock(evening: Evening, is_running: bool) -> None:
    room = evening.room
    if is_running != (room.running_since is not None):
        room.time_before = room.time_played(evening.now)
        room.running_since = evening.now if is_running else None


def _expires_at(evening: Evening) -> datetime:
    if evening.people:
        return evening.room.active_at + IDLE_ROOM_EXPIRY
    people = (each for each in evening.members if not each.is_built_in)
    return max(each.state_since for each in people) + EMPTY_ROOM_EXPIRY


def _times(evening: Evening) -> Iterator[datetime]:
    """The times at which the room is next due. The end of a hand comes as an event instead."""
    if evening.room.is_closed:
        return
    yield from filter(None, (seat_freed_at(evening, each) for each in evening.people))
    if evening.is_mid_hand:
        return
    yield _expires_at(evening)
    if _is_running(evening):
        yield next_hand_at(evening)
    elif end := ends_at(evening):
        yield end
