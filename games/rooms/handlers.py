"""How a room responds to the end of a hand, an outage, and a change to an account."""

import logging
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.accounts.changes import account_changed
from games.jobs import task
from games.models import Player, Report
from games.models.sources import Source
from games.prepared import prepared
from games.rooms.changes import attend, catch_up, changing
from games.rooms.models import Hand, Line, Member, Request, Room, Status
from games.rooms.models.room import UNCLOSED
from games.tables.events import MatchFinished, handles
from games.tables.outages import outage_ended

logger = logging.getLogger(__name__)


@handles(MatchFinished, source=Source.ROOM, atomic=True)
def settle_hand(event: MatchFinished) -> None:
    for room_id in _room_of(event.match_id):
        catch_up(room_id)


@prepared
def _room_of(match_id: str) -> QuerySet[Hand, str]:
    return Hand.objects.filter(match=match_id).values_list("room", flat=True)


@receiver(outage_ended)
def give_time_back(down_since: datetime, **kwargs: Any) -> None:
    for room_id in Room.objects.filter(status=Status.PLAYING).values_list("pk", flat=True):
        try:
            attend(room_id, down_since)
        except Exception:
            logger.exception("Room %s can't be given its time back. The others will.", room_id)


@receiver(account_changed)
def notice_account(player: Player, **kwargs: Any) -> None:
    """Update the player's rooms in a job, since a room's lock comes before those of matches."""
    members = Member.objects.filter(player=player)
    if not player.deleted_at:
        members = members.filter(room__status__in=UNCLOSED)
    asked_at = Request.objects.filter(player=player).values_list("room", flat=True)
    for room_id in {*members.values_list("room", flat=True), *asked_at}:
        follow_account.enqueue(room_id=room_id, player_id=player.pk)


@task(atomic=True)
def follow_account(room_id: str, player_id: int) -> None:
    """Apply an account's change to a room. A deleted account's chat is removed, unless it was
    reported.

    `changing` does the rest, such as unseating or suspending the player.
    """
    with changing(room_id):
        if not Report.objects.filter(match__room_hand__room=room_id).exists():
            written = Line.objects.filter(room=room_id, author=player_id)
            written.exclude(author__deleted_at=None).delete()
