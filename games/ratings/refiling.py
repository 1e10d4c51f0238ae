"""Moves results into the right weeks and months after the site's time zone has changed.

The work is a chain of short jobs, in the order of the results. A match that finishes meanwhile is
counted in the old zone, and moved when its turn comes. `Filing` says how far the jobs have got.
"""

from collections import Counter, defaultdict
from datetime import datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.jobs import task
from games.models import Filing, Match, SiteSettings
from games.models.standing import Period
from games.ratings import skills, totals
from games.transactions import RESULTS, lock, writing

MOST_READ = 200
MOST_MOVED = 4
"""The most results that one job moves. It is small, because a move may have to wait for the job."""


@receiver(post_save, sender=SiteSettings)
def notice_zone(instance: SiteSettings, **kwargs: Any) -> None:
    with writing():
        lock(RESULTS)
        if not Filing.stored().is_all_in(instance.time_zone):
            refile_boards.enqueue()


@task(atomic=True, every=timedelta(hours=1))
def refile_boards() -> None:
    """Move some results, and queue another job if there are more.

    If the zone changes again meanwhile, one pass is finished before the next begins. The task is
    also periodic, in case a server stopped after saving the zone but before queueing it.
    """
    lock(RESULTS)
    filing, wanted = Filing.stored(), SiteSettings.stored().time_zone
    if filing.is_all_in(wanted):
        return
    filing.next_zone = filing.next_zone or wanted
    filing.moved = _move_some(filing.moved, ZoneInfo(filing.zone), ZoneInfo(filing.next_zone))
    if filing.moved >= skills.last_result_number():
        filing.zone, filing.next_zone, filing.moved = filing.next_zone, "", 0
    filing.save()
    if not filing.is_all_in(wanted):
        refile_boards.enqueue()


def _move_some(after: int, old: tzinfo, new: tzinfo) -> int:
    """Move a few of the results after number `after`, and return the last number dealt with."""
    last = min(after + MOST_READ, skills.last_result_number())
    results = Match.objects.filter(result_number__range=(after + 1, last))
    times: Any = results.order_by("result_number").values_list("result_number", "finished_at")
    moving = []
    for number, finished_at in times:
        if _periods(finished_at, old) != _periods(finished_at, new):
            moving.append(number)
        if len(moving) == MOST_MOVED:
            last = number
            break
    changes: totals.Totals = defaultdict(Counter)
    for match in Match.objects.filter(result_number__in=moving).prefetch_related("seats"):
        if match.is_finished and match.policy.listed and match.stakes in totals.BOARDS:
            totals.add_tallies(changes, match, list(match.seats.all()), old, sign=-1)
            totals.add_tallies(changes, match, list(match.seats.all()), new)
    totals.store({row: change for row, change in changes.items() if any(change.values())})
    return last


def _periods(moment: datetime, zone: tzinfo) -> list[str]:
    return [period.around(moment, zone) for period in (Period.WEEK, Period.MONTH)]
