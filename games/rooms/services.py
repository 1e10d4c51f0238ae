"""What any player can do in a room. Asking for something twice is the same as asking once."""

from django.conf import settings
from django.utils import timezone

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.rooms import chips, seating
from games.rooms.changes import acting, changing
from games.rooms.evening import Evening
from games.rooms.models import Member, Request, Room, State, Status
from games.rooms.terms import Terms
from games.tables import overload, presence
from games.tables.errors import LoggedOut, NotAllowed, TableFull
from games.transactions import lock, writing

MOST_ROOMS = 20
"""The most rooms that one player can host at a time."""
MOST_REQUESTS = 30


def open_room(host: Player, terms: Terms) -> Room:
    columns = terms.columns()
    overload.check_room_for_table()
    with writing():
        _check_room_count(host)
        now = timezone.now()
        room = Room.objects.create(host=host, created_at=now, active_at=now, **columns)
        with changing(room.pk) as evening:
            seating.seat_player(evening, host, None)
    return evening.room


def join(room_id: str, player: Player, asked: int | None = None) -> None:
    """Sit down with the buy-in, or with the chips `asked`.

    It may have to wait for the host's approval.
    """
    with acting(room_id) as evening:
        member = evening.find_member(player)
        if member and evening.is_leaving(member):
            message = _("You are leaving when this hand ends. You can sit down again then.")
            raise Refused(message, code="is_leaving")
        if member and not member.has_left:
            return
        check_may_sit(evening, player)
        if _needs_approval(evening, player):
            seating.check_free_seat(evening, member)
            chips.chips_to_sit_with(evening, member, asked)
            _ask(evening, player, asked)
        else:
            evening.drop_request(player)
            seating.seat_player(evening, player, asked)


def check_may_sit(evening: Evening, player: Player) -> None:
    if not player.is_active:
        raise LoggedOut(_("Your login has ended."))
    if evening.room.removed.contains(player):
        raise NotAllowed(_("The host has removed you from this room."), code="removed")
    member = evening.find_member(player)
    # Only someone who left before the start has been given their buy-in back.
    if member and evening.room.is_tournament and member.bought > member.taken:
        raise NotAllowed(_("You have left this tournament for good."), code="has_left")


def buy(room_id: str, player: Player, asked: int | None = None) -> None:
    """A rebuy or top-up. During the player's hand it waits, and replaces any earlier request."""
    with acting(room_id) as evening:
        member = _staying(evening, player)
        if not chips.is_sent_twice(evening, member, asked):
            chips.check_top_up(evening, member, asked)
            _ask(evening, player, asked)


def withdraw(room_id: str, player: Player) -> None:
    """Take back a request for a seat or chips, if it is still waiting."""
    with acting(room_id) as evening:
        evening.drop_request(player)


def sit_out(room_id: str, player: Player) -> None:
    with acting(room_id) as evening:
        member = evening.member_of(player)
        if not evening.is_in_hand(member):
            if member.is_ready:
                evening.set_state(member, State.SITTING_OUT)
        elif not member.next_state and (member.is_ready or not evening.absence_of(member)):
            member.next_state = State.SITTING_OUT
            member.save()


def sit_in(room_id: str, player: Player) -> None:
    with acting(room_id) as evening:
        member = _staying(evening, player)
        if not member.stack:
            raise Refused(_("You have no chips to play with."), code="no_chips")
        member.timeouts = 0
        evening.set_ready(member)
        if evening.is_in_hand(member):
            presence.take_seat_back(evening.table.match.pk, player)


def leave(room_id: str, player: Player) -> None:
    with acting(room_id) as evening:
        member = evening.find_member(player)
        if evening.find_request(player) and (member is None or member.has_left):
            evening.drop_request(player)
        elif not (member and member.has_left):
            seating.send_away(evening, evening.member_of(player))


def _staying(evening: Evening, player: Player) -> Member:
    member = evening.member_of(player)
    if evening.is_leaving(member):
        raise Refused(_("You are leaving when this hand ends."), code="is_leaving")
    return member


def _needs_approval(evening: Evening, player: Player) -> bool:
    return evening.room.needs_approval and player.pk != evening.room.host_id


def _ask(evening: Evening, player: Player, asked: int | None) -> None:
    earlier = evening.find_request(player)
    if earlier and earlier.chips == asked and not earlier.is_declined:
        return
    evening.drop_request(player)
    is_approved = not _needs_approval(evening, player)
    if not is_approved and sum(each.awaits_host for each in evening.requests) >= MOST_REQUESTS:
        raise TableFull(_("Too many people are waiting for the host."), code="too_many_requests")
    request = Request(room=evening.room, player=player, chips=asked, is_approved=is_approved)
    request.save()
    evening.requests.append(request)


def _check_room_count(host: Player) -> None:
    if not settings.CARDSITE_RATE_LIMITS:
        return
    lock(f"rooms of {host.pk}")
    if host.hosted_rooms.exclude(status=Status.CLOSED).count() >= MOST_ROOMS:
        message = _("You already host %(most)s rooms. Close one first.")
        raise Refused(message, code="too_many_rooms", most=MOST_ROOMS)
