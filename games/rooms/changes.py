"""The lock, the transaction and the announcement around every change to a room.

A room is locked before the match of its hand. A match never takes its room's lock, and the room
learns of the hand's end through a job.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.jobs import task
from games.models.match import UNFINISHED
from games.prepared import prepared
from games.rooms import hands
from games.rooms.evening import Evening
from games.rooms.flow import proceed, serve_players
from games.rooms.models import Hand, Room
from games.rooms.models.room import UNCLOSED
from games.tables import sql
from games.tables.outages import DOWNTIME, last_heartbeat
from games.tables.signals import announce
from games.transactions import lock, writing

SWEEP = timedelta(seconds=30)
SOON = timedelta(minutes=1)
"""Anything that is due sooner than this gets a job of its own. The periodic sweep finds the
rest."""


def room_topic(room_id: str) -> str:
    return f"room {room_id}"


@contextmanager
def changing(room_id: str, down_since: datetime | None = None) -> Iterator[Evening]:
    """Lock a room for a change, then carry out whatever follows from it. All or nothing."""
    with writing():
        lock(room_topic(room_id))
        evening = Evening(room_id)
        room, was_due_at = evening.room, evening.room.due_at
        # After a restart, a job or a request may come before the ticker has seen the outage.
        if down_since := down_since or _down_since(evening.now):
            _give_time_back(evening, down_since)
        if evening.hand and evening.is_mid_hand:
            lock(evening.hand.match_id)  # So that it can't end in the middle of this change.
            hands.settle(evening)
        # Do what is overdue first, so that a late job doesn't change what a player may ask for.
        serve_players(evening)
        yield evening
        proceed(evening)
        room.version += 1
        sql.save(room)
        if room.due_at and room.due_at != was_due_at and room.due_at < evening.now + SOON:
            wake.enqueue_at(room.due_at, room_id=room_id)
        announce(room_topic(room_id))


@contextmanager
def acting(room_id: str) -> Iterator[Evening]:
    """Like `changing`, for a player's or the host's action.

    It is refused if the room has closed.
    """
    with changing(room_id) as evening:
        if evening.room.is_closed:
            raise Refused(_("This room has closed."), code="room_closed")
        yield evening
        evening.room.active_at = evening.now


def attend(room_id: str, down_since: datetime | None = None) -> None:
    """Do whatever is due in a room. It is harmless to repeat."""
    with changing(room_id, down_since):
        pass


def catch_up(room_id: str) -> None:
    """Do anything that is overdue, so that a reader doesn't see the room lag behind its hand."""
    if _room_if_due(room_id, timezone.now()):
        attend(room_id)


@task(atomic=True)
def wake(room_id: str) -> None:
    catch_up(room_id)


@task(every=SWEEP)
def sweep() -> None:
    """Each room gets a job of its own, so that a broken one holds up no other."""
    for room_id in _due_rooms(timezone.now()):
        wake.enqueue_once(room_id=room_id)


@prepared
def _room_if_due(room_id: str, now: datetime) -> QuerySet[Room, str]:
    return Room.objects.filter(_is_due(now), pk=room_id).values_list("pk", flat=True)


@prepared
def _due_rooms(now: datetime) -> QuerySet[Room, str]:
    return Room.objects.filter(_is_due(now), status__in=UNCLOSED).values_list("pk", flat=True)


def _is_due(now: datetime) -> Q:
    in_play = Hand.objects.filter(room=OuterRef("pk"), number=OuterRef("hands_played") + 1)
    has_ended = Exists(in_play.exclude(match__status__in=UNFINISHED))
    return Q(due_at__lte=now) | Q(has_ended)


def _down_since(now: datetime) -> datetime | None:
    heard = last_heartbeat()
    return heard if heard and now - heard > DOWNTIME else None


def _give_time_back(evening: Evening, down_since: datetime) -> None:
    """Give an outage's time back to the levels' clock, and to players whose seats are about to be
    freed.
    """
    room, now = evening.room, evening.now
    lost = now - max(down_since, room.credited_until or down_since)
    room.credited_until = now
    if room.running_since:
        room.running_since = min(room.running_since + lost, now)
    for member in evening.people:
        member.state_since = min(member.state_since + lost, now)
        member.save(update_fields=["state_since"])
