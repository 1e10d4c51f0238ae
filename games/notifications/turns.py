"""Finds the players who are on turn and away from the table.

A scan costs a move nothing, where a job for every turn would slow each one down. It also finds the
player who saw the turn come and then closed the tab, and the clock that is running low.
"""

from datetime import timedelta

from django.db.models import (
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    Min,
    OuterRef,
    Q,
    QuerySet,
)
from django.db.models.functions import Cast
from django.utils import timezone

from games.jobs import task
from games.models import Attendance, Match, Seat, Server
from games.models.match import SLOW_CLOCK, Status
from games.models.sources import Source
from games.notifications.models import TURN_KINDS, Kind, Notification, looked_at
from games.notifications.services import notify
from games.tables.outages import TIME_TO_RECONNECT, last_heartbeat
from games.transactions import writing

TIME_TO_ARRIVE = timedelta(seconds=2)
"""The time for a new table's page to load, and for its attendance to be saved."""
TIME_TO_CALL = timedelta(seconds=15)
"""The time for the jobs that notify everyone of a large tournament's new round."""
LOW_SHARE = 5
"""Time is low when a fifth of the clock is left."""
MOST_IN_ONE_SCAN = 100


@task(every=timedelta(seconds=3))
def scan() -> None:
    _read_what_is_looked_at()
    waiting = _away_on_turn()
    if not waiting.exists():
        return
    for seat in _low_on_time(waiting.exclude(_told(Kind.TIME_LOW)))[:MOST_IN_ONE_SCAN]:
        _notify(seat, Kind.TIME_LOW)
    for seat in waiting.exclude(_told(*TURN_KINDS) | _called_to_round())[:MOST_IN_ONE_SCAN]:
        _notify(seat, Kind.YOUR_TURN)


def _read_what_is_looked_at() -> None:
    watched = Attendance.objects.looking().values("match")  # So that an index finds the rows.
    seen = Notification.objects.unread().filter(looked_at(), match__in=watched)
    if ids := list(seen.values_list("pk", flat=True)):
        with writing():
            Notification.objects.filter(pk__in=ids).update(is_read=True)


def _away_on_turn() -> QuerySet[Seat]:
    """The seats whose players are on turn and not looking, the most urgent first."""
    now = timezone.now()
    matches = Match.objects.filter(status=Status.PLAYING, moved_at__lte=now - TIME_TO_ARRIVE)
    # After an outage nobody seems to be looking, until their pages have connected again.
    up_since = Server.objects.running().aggregate(first=Min("up_since"))["first"] or now
    if now - up_since < TIME_TO_RECONNECT:
        matches = matches.filter(started_at__gt=up_since)
    people = Q(player__is_bot=False, player__is_active=True)
    is_asked = Q(to_move=True, is_played_for=False, absence="")
    seats = Seat.objects.filter(people, is_asked, ~looked_at(), match__in=matches)
    return seats.select_related("match", "player").order_by(F("due_at").asc(nulls_last=True))


def _low_on_time(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """The seats of slow games whose time is low, as of the last heartbeat.

    After an outage, the heartbeat is written only once the lost time has been given back.
    """
    if (now := last_heartbeat()) is None:
        return seats.none()
    # Django's SQLite backend can multiply a duration only by this kind of integer.
    clock = Cast("match__clock", IntegerField())
    low = ExpressionWrapper(clock * (timedelta(seconds=1) / LOW_SHARE), DurationField())
    slow = seats.filter(match__clock__gte=SLOW_CLOCK)
    return slow.filter(due_at__lte=now + low)


def _told(*kinds: Kind) -> Exists:
    this_turn = {name: OuterRef(name) for name in ("match", "player", "turn")}
    return Exists(Notification.objects.filter(**this_turn, kind__in=kinds))


def _called_to_round() -> Q:
    """Selects first turns for which a tournament's own notification is on its way or still
    unread."""
    unread = Notification.objects.unread().filter(is_listed=True, kind=Kind.ROUND_STARTED)
    is_called = Exists(unread.filter(match=OuterRef("match"), player=OuterRef("player")))
    is_new = Q(match__started_at__gt=timezone.now() - TIME_TO_CALL)
    return Q(match__source=Source.TOURNAMENT, turn=0) & (is_new | Q(is_called))


def _notify(seat: Seat, kind: Kind) -> None:
    assert seat.player
    notify(seat.player, kind, seat.match, turn=seat.turn)
