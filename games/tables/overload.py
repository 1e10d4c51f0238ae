"""What the site does when it falls behind: it opens no new tables, and lets no clock run out.

Each server times its own queues. While one has delays, it tells the others, so they all act alike.
Nothing is stored, and what a server has been told lapses by itself.
"""

import logging
import math
import time
from datetime import datetime, timedelta
from enum import StrEnum

from django.dispatch import Signal
from django.utils import timezone

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.tables.delays import REMEMBERED_SECONDS, Delays
from games.tables.signals import announce


class Queue(StrEnum):
    MOVES = "moves"
    """People's moves, and the drawing of their tables."""
    REQUESTS = "requests"
    """Ordinary pages and API calls, by which some players learn that it is their turn."""
    BOTS = "bots"
    """Whatever is due, until the ticker takes it up."""
    EXPERTS = "experts"


TOLERATED = {Queue.MOVES: 0.25, Queue.REQUESTS: 1, Queue.BOTS: 0.5, Queue.EXPERTS: 1.5}
"""Seconds. A queue is behind if it was slower in `SLOW_SECONDS` of the last `JUDGED_SECONDS`."""
SLOW_SECONDS, JUDGED_SECONDS = 5, 6
FEWEST_TABLES = 30
"""A site with fewer in use is slow for some other reason, which refusing tables wouldn't cure."""
IN_USE = timedelta(minutes=1)
"""Since a table's last move."""
STAYS_FULL_SECONDS = 10
NOTICEABLE_SECONDS = 0.1
"""A shorter wait is no more than the network's, and clocks make no allowance for it."""
LONGEST_GRACE = timedelta(minutes=1)
"""Or one request that never ends would stop every clock on the site."""
STRAINED_SECONDS = 0.05
TOPIC = "load"

logger = logging.getLogger(__name__)

load_reviewed = Signal()
"""Sent on this server alone, a couple of times a second."""
table_refused = Signal()


class SiteFull(Refused):
    code = "site_full"
    seconds = 30

    def __init__(self) -> None:
        super().__init__(
            _(
                "The site is too busy to open a new table just now. Games in play carry on. "
                "Try again in half a minute."
            )
        )


class Load:
    """The site's, as far as this server knows it."""

    def __init__(self) -> None:
        self.delays = {queue: Delays() for queue in Queue}
        self.lock_waits = Delays()
        """Of moves whose own table is held up. Clocks allow for them, but they fill no site."""
        self.last_full_at: datetime | None = None
        self._elsewhere = Delays()
        """Of players, at the other servers."""
        self._full_until = -math.inf

    @property
    def is_full(self) -> bool:
        return time.monotonic() < self._full_until

    @property
    def is_strained(self) -> bool:
        """People's or bots' moves have just had to wait at this server."""
        waits = (self.delays[queue].longest(2) for queue in (Queue.MOVES, Queue.BOTS))
        return max(waits) > STRAINED_SECONDS

    @property
    def longest_wait(self) -> float:
        """Of a player at any server, in the last half minute."""
        return max(self._players_wait(REMEMBERED_SECONDS), self._elsewhere.longest())

    def review(self) -> None:
        """Judge this server's queues, and tell the other servers if they are slow."""
        behind = [queue for queue in Queue if self._is_behind(queue)]
        if is_full := bool(behind) and _has_many_tables():
            if not self.is_full:
                message = "The site is full, and refuses new tables. These wait too long: %s."
                logger.warning(message, ", ".join(behind))
            self._stay_full()
        wait = self._players_wait(2)
        if is_full or wait >= NOTICEABLE_SECONDS:
            announce(f"{TOPIC} {wait:.3f} {is_full:d}")

    def hear(self, topic: str) -> None:
        """What another server's `review` has announced."""
        _topic, wait, is_full = topic.split()
        self._elsewhere.note(float(wait))
        if int(is_full):
            self._stay_full()

    def _players_wait(self, seconds: int) -> float:
        waits = self.delays[Queue.MOVES], self.delays[Queue.REQUESTS], self.lock_waits
        return max(each.longest(seconds) for each in waits)

    def _is_behind(self, queue: Queue) -> bool:
        waits = self.delays[queue].by_second(JUDGED_SECONDS)
        return sum(wait > TOLERATED[queue] for wait in waits) >= SLOW_SECONDS

    def _stay_full(self) -> None:
        self._full_until = time.monotonic() + STAYS_FULL_SECONDS
        self.last_full_at = timezone.now()


load = Load()


def check_room_for_table() -> None:
    if load.is_full:
        table_refused.send_robust(None)
        raise SiteFull


def grace() -> timedelta:
    """How far a clock may overrun. Both the news of the turn and the move may have had to wait."""
    wait = load.longest_wait
    return min(timedelta(seconds=2 * wait if wait >= NOTICEABLE_SECONDS else 0), LONGEST_GRACE)


def _has_many_tables() -> bool:
    # The queue of requests imports this module before Django has loaded the models.
    from games.models.match import Match, Status

    in_use = Match.objects.filter(status=Status.PLAYING, moved_at__gte=timezone.now() - IN_USE)
    return in_use[:FEWEST_TABLES].count() == FEWEST_TABLES
