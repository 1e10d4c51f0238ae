"""Runs of consecutive days on which a player's try counted."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.daily.days import ONE_DAY
from games.daily.models import Attempt, Progress
from games.models import Player
from games.prepared import prepared


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


def streak(player: Player | None, on: date) -> Streak:
    """The player's current and best streaks, as of the day `on`.

    A day that can still be finished neither adds to a streak nor breaks it. That covers `on` if it
    hasn't been started, and any try that is in play.
    """
    if player is None:
        return Streak()
    run, best, last = 0, 0, None
    for day, progress in _tries(player.pk, on, timezone.now()):
        if last != day - ONE_DAY or progress not in (Progress.FINISHED, Progress.PLAYING):
            run = 0
        run += progress == Progress.FINISHED
        best, last = max(best, run), day
    return Streak(run if last in (on, on - ONE_DAY) else 0, best)


@prepared
def _tries(player_id: int, until: date, now: datetime) -> QuerySet[Attempt, Any]:
    tries: QuerySet[Any] = Attempt.objects.filter(player=player_id, day__lte=until).with_progress(
        now
    )
    return tries.order_by("day_id").values_list("day", "progress")
