"""The site's time zone, and where its days begin and end.

Django's current zone is the site's only during a request. This also holds in sockets and jobs.
"""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models.site import SiteSettings


def site_zone() -> ZoneInfo:
    return SiteSettings.current().zone


def on_site_clock(moment: datetime) -> datetime:
    return moment.astimezone(site_zone())


def site_date() -> date:
    return on_site_clock(timezone.now()).date()


def start_of(day: date, zone: ZoneInfo | None = None) -> datetime:
    """The start of the day, converted to UTC so that adding hours to it ignores daylight saving."""
    try:
        return datetime.combine(day, time.min, zone or site_zone()).astimezone(UTC)
    # East of Greenwich, `date.min` begins before the earliest time that UTC can hold.
    except OverflowError:
        return datetime.min.replace(tzinfo=UTC)


def end_of(day: date, zone: ZoneInfo | None = None) -> datetime:
    """The first moment of the next day."""
    if day == date.max:
        return datetime.max.replace(tzinfo=UTC)
    return start_of(day + timedelta(days=1), zone)
