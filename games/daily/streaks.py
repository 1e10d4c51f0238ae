"""Runs of consecutive days on which a player's try counted."""

from datetime import date
from typing import NamedTuple

from games.daily.days import ONE_DAY
from games.daily.models import Attempt, Progress
from games.models import Player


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
    tries = Attempt.objects.filter(player=player, day__lte=on).with_progress().order_by("day_id")
    run, best, last = 0, 0, None
    for day, progress in ((each.day_id, each.progress) for each in tries):
        if last != day - ONE_DAY or progress not in (Progress.FINISHED, Progress.PLAYING):
            run = 0
        run += progress == Progress.FINISHED
        best, last = max(best, run), day
    return Streak(run if last in (on, on - ONE_DAY) else 0, best)
