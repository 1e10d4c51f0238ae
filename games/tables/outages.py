"""Giving players back the time in which the site was down, and no more."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import Heartbeat, Match
from games.models.match import UNFINISHED, Status
from games.models.sources import IMPATIENT_SOURCES
from games.prepared import prepared
from games.tables.changes import changing
from games.transactions import writing

DOWNTIME = timedelta(seconds=4)
"""If no server has written a heartbeat for this long, the site counts as having been down."""
TIME_TO_RECONNECT = timedelta(seconds=10)
"""After an outage, every running clock has at least this much left."""

outage_ended = Signal()
"""Sent with `down_since`, for features that keep clocks of their own. It may be sent twice."""


def last_heartbeat() -> datetime | None:
    """When any server was last known to be running, or None if there has never been a heartbeat."""
    return next(iter(_heartbeat()), None)


@prepared
def _heartbeat() -> QuerySet[Heartbeat, datetime]:
    return Heartbeat.objects.values_list("seen_at", flat=True)


def record_heartbeat() -> None:
    with writing():
        Heartbeat.objects.bulk_create(
            [Heartbeat(seen_at=timezone.now())],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["seen_at"],
        )


def affected_matches(down_since: datetime) -> list[str]:
    """The ids of the matches that an outage may have cost time.

    They have a clock, a deadline that is now near, or a waiting room that gives seats up.
    """
    now = timezone.now()
    is_affected = (
        Q(status=Status.PLAYING, clock__isnull=False)
        | Q(status=Status.PLAYING, due_at__lte=now + (now - down_since))
        | Q(status=Status.OPEN, source__in=IMPATIENT_SOURCES)
    )
    matches = Match.objects.filter(is_affected, status__in=UNFINISHED)
    return list(matches.values_list("pk", flat=True))


def give_time_back(match_id: str, down_since: datetime) -> None:
    """Add the time that an outage took to the match's clocks.

    This is safe to repeat, because the match records how much it has already been given.
    """
    with changing(match_id) as table:
        match, now = table.match, table.now
        lost = now - max(down_since, match.credited_until or down_since)
        match.credited_until = now
        for seat in table.people:
            if seat.due_at and not seat.is_automatic and (full_time := table.full_time(seat)):
                # A turn that began during the outage lost only part of it, so cap it at the full
                # time.
                left = min(seat.due_at + lost - now, full_time)
                seat.due_at = now + max(left, TIME_TO_RECONNECT)
            if match.patience and seat.connected_until:
                seat.connected_until = max(seat.connected_until, now)
        if match.moved_at and not match.clock:
            match.moved_at = min(match.moved_at + lost, now)
