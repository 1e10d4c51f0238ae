"""What is measured. No label names a player or a match, so the number of series is fixed.

Moves are counted as they are made. Everything else is read when Prometheus asks.
"""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DatabaseError
from django.db.models import Count, Min, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, ProcessCollector
from prometheus_client.core import GaugeMetricFamily as Reading
from prometheus_client.exposition import choose_encoder
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.hosting.metrics.sharing import FOLDER_VARIABLE
from games.hosting.models import Backup
from games.live import routing
from games.models import Job, Match, Seat
from games.registry import GAMES
from games.tables import overload
from games.tables.signals import Mover, moves_made

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

registry = CollectorRegistry()
MOVES = Counter(
    "cardsite_moves", "Moves that this server has committed.", ["game", "by"], registry=None
)
MOVE_SECONDS = Histogram(
    "cardsite_move_seconds",
    "A move's time, from asking for the match's lock until the commit.",
    ["game"],
    buckets=BUCKETS,
    registry=None,
)
REFUSED = Counter(
    "cardsite_tables_refused", "New tables that were refused by a full site.", registry=None
)
SOCKETS = Gauge(
    "cardsite_sockets",
    "Sockets that are open at this server.",
    ["kind"],
    multiprocess_mode="livesum",
    registry=None,
)
WAITS = Gauge(
    "cardsite_longest_wait_seconds",
    "In each of this server's queues, in the last half minute.",
    ["queue"],
    multiprocess_mode="livemax",
    registry=None,
)
FULL = Gauge(
    "cardsite_full", "1 while new tables are refused.", multiprocess_mode="livemax", registry=None
)


def exposition(accepted: str) -> tuple[bytes, str]:
    """The body and its content type, for this `Accept` header."""
    read_gauges()
    encode, content_type = choose_encoder(accepted)
    return encode(registry), content_type


@receiver(moves_made)
def count_moves(game_key: str, movers: Iterable[Mover], seconds: float, **kwargs: Any) -> None:
    for mover in movers:
        moves, times = _series(game_key, mover)
        moves.inc()
        times.observe(seconds)


@cache
def _series(game_key: str, mover: Mover) -> tuple[Counter, Histogram]:
    return MOVES.labels(game_key, mover), MOVE_SECONDS.labels(game_key)


@receiver(overload.table_refused)
def count_refusal(**kwargs: Any) -> None:
    REFUSED.inc()


@receiver(overload.load_reviewed)
def read_gauges(**kwargs: Any) -> None:
    """Also between scrapes, since any one of a server's workers may answer for them all."""
    for folder, count in routing.open_sockets().items():
        SOCKETS.labels(folder).set(count)
    for queue, delays in overload.load.delays.items():
        WAITS.labels(queue).set(delays.longest())
    FULL.set(overload.load.is_full)


class Site(Collector):
    """The metrics that come from the database, and so are the same on every server."""

    def collect(self) -> list[Metric]:
        try:
            read = list(self._read())
        except DatabaseError:
            read = []  # Still report the server's own metrics, which matter most during an outage.
        return [
            Reading("cardsite_database_up", "1 if the database answers.", int(bool(read))),
            *read,
        ]

    def _read(self) -> Iterator[Metric]:
        now = timezone.now()
        # Count seats and not matches: a match is postponed while its expert thinks, but the seat
        # stays due.
        seats = Seat.objects.filter(match__in=Match.objects.filter(due_at__isnull=False))
        is_for_a_bot = Q(player=None) | ~Q(absence="") | Q(is_played_for=True)
        count, age = _queue(seats.filter(is_for_a_bot), "due_at", now)
        yield Reading("cardsite_bot_queue", "Bots' moves that are due, and not yet made.", count)
        yield Reading("cardsite_oldest_bot_move_age_seconds", "Since the first came due.", age)
        # A job that is running, or that waits for its time, has a `run_at` in the future.
        count, age = _queue(Job.objects.all(), "run_at", now)
        yield Reading("cardsite_job_queue", "Jobs that are due, and not yet started.", count)
        yield Reading("cardsite_oldest_job_age_seconds", "Since the first came due.", age)
        failed = Job.objects.failed().count()
        yield Reading("cardsite_failed_jobs", "Jobs that have used up their attempts.", failed)
        backup = Backup.objects.good().first()
        yield Reading(
            "cardsite_last_backup_timestamp_seconds",
            "When the last good backup was made, or 0.",
            backup.made_at.timestamp() if backup else 0,
        )


def _queue(rows: QuerySet[Any], due: str, now: datetime) -> tuple[int, float]:
    """How many have come due, and the seconds since the first did."""
    found = rows.filter(**{f"{due}__lte": now}).aggregate(count=Count("pk"), first=Min(due))
    return found["count"], (now - (found["first"] or now)).total_seconds()


if FOLDER_VARIABLE in os.environ:
    MultiProcessCollector(registry)
else:
    for _metric in (MOVES, MOVE_SECONDS, REFUSED, SOCKETS, WAITS, FULL):
        registry.register(_metric)
    ProcessCollector(registry=registry)
registry.register(Site())
# Create every series at zero. One that first appeared with a count of 1 would hide that move from
# Prometheus's `rate`.
for _game_key in GAMES:
    for _mover in Mover:
        _series(_game_key, _mover)
