"""The calendar: which day it is, and when that day ends."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.daily.models import Attempt, Day
from games.daily.terms import GRACE
from games.models.zone import end_of, on_site_clock
from games.prepared import prepared
from games.tables import dealing
from games.transactions import lock, writing

ONE_DAY = timedelta(days=1)
SHORTEST_DAY = timedelta(hours=12)
"""Without this minimum, moving the site's zone eastwards could leave a day only minutes long."""
NEAR = timedelta(days=3)
"""No change of time zone moves the date by as much as this."""


def current_date() -> date:
    """The date whose deal is on offer."""
    return current_day().date


def current_day() -> Day:
    """The day that is on offer, without writing. If it hasn't been dealt, it is unsaved and has no
    seed.

    A day that has been dealt runs to its end, and the next date follows it, even if the site's time
    zone changes. So a change of zone neither repeats a day nor skips one.
    """
    now = timezone.now()
    local = on_site_clock(now).date()
    near = _days_between(local - NEAR, local + NEAR)
    if running := next((day for day in near if day.ends_at > now), None):
        return running
    if near:
        following = near[-1].date + ONE_DAY
        ends_at = max(end_of(following), near[-1].ends_at + SHORTEST_DAY)
        if ends_at > now:
            return _undealt(following, ends_at)
    return _undealt(local, end_of(local))


@prepared
def _days_between(first: date, last: date) -> QuerySet[Day]:
    return Day.objects.filter(date__range=(first, last)).order_by("date")


def _undealt(day: date, ends_at: datetime) -> Day:
    return Day(date=day, ends_at=ends_at, closes_at=ends_at + GRACE)


def today() -> Day:
    """The current day, which is dealt by the first call.

    Each day gets an independent random seed.
    """
    day = current_day()
    if not day._state.adding:
        return day
    day.seed = dealing.new_seed()
    with writing():
        Day.objects.bulk_create([day], ignore_conflicts=True)
    return Day.objects.get(date=day.date)


def start_afresh(zone: ZoneInfo) -> None:
    """Delete a new site's first day, so that it is dealt again in the new time zone.

    A new site deals that day in UTC, before its host has chosen a zone. Deleting it is safe until
    somebody starts a try or a day closes.
    """
    with writing():
        lock_calendar()
        if Attempt.objects.exists() or Day.objects.filter(closes_at__lte=timezone.now()).exists():
            return
        if any(day.ends_at != end_of(day.date, zone) for day in Day.objects.all()):
            Day.objects.all().delete()


def lock_calendar() -> None:
    """Lock the calendar, so that a day isn't deleted as its first try starts, nor its jobs queued
    twice.
    """
    lock("daily calendar")


def day_or_404(wanted: date | None) -> Day:
    """The day with this date, or today if the date is None."""
    if wanted is None or wanted == current_date():
        return today()
    if day := Day.objects.filter(date=wanted).first():
        return day
    raise Http404
