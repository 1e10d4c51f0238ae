"""The jobs that make a backup on each day that the site runs, and whenever an admin asks."""

import logging
import socket
from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from pebble import ProcessExpired

from games import workers
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.hosting.backups import worker
from games.hosting.backups.drafts import discard_abandoned
from games.hosting.backups.folder import DAILY, EXTRA, Series
from games.hosting.models import Backup, Problem
from games.jobs import task
from games.models import Job, Player
from games.models.zone import on_site_clock, site_date, start_of
from games.transactions import alone, lock, writing

AFTER_A_FAILURE = timedelta(hours=1)
LONGEST_BACKUP = timedelta(hours=6)
FAILURES_KEPT = 3

logger = logging.getLogger(__name__)


@task(every=timedelta(minutes=10))
def plan_backup() -> None:
    """Queue today's backup if it is due.

    It checks often, because the site may be off at any fixed hour.
    """
    if settings.CARDSITE_BACKUPS:
        discard_abandoned(settings.CARDSITE_BACKUPS)
        if is_due() and not pending().filter(arguments={}).exists():
            back_up.enqueue()


def ask_for_backup() -> None:
    """Queue an extra backup, unless one is already waiting or being written."""
    if not settings.CARDSITE_BACKUPS:
        raise Refused(_("Backups are switched off on this site."), code="backups_off")
    with writing():
        lock("asking for a backup")
        if not pending().exists():
            back_up.enqueue(asked_at=timezone.now().isoformat())


def pending() -> QuerySet[Job]:
    return Job.objects.filter(name=back_up.name, run_at__isnull=False)


def is_due() -> bool:
    """Whether today, in the site's zone, still needs its backup, and no attempt has just failed."""
    now, today, daily = timezone.now(), site_date(), Backup.objects.exclude(day=None)
    todays = daily.good().filter(day=today, made_at__gte=_stale_before(today))
    just_failed = daily.failed().filter(made_at__gt=now - AFTER_A_FAILURE, made_at__lte=now)
    return not todays.exists() and not just_failed.exists()


def _stale_before(today: date) -> datetime:
    """The time before which a backup with today's date doesn't count.

    It may really be yesterday's, if the zone has since moved west. On a new site, it may be from
    before the first account, and so hold nothing.
    """
    first = Player.objects.order_by("pk").values_list("joined_at", flat=True).first()
    midnight = start_of(today)
    return first if first and midnight < first <= timezone.now() else midnight


@task()
def back_up(asked_at: str | None = None) -> None:
    """Make the day's backup, or an admin's extra one. A repeated job uses the same file name."""
    folder = settings.CARDSITE_BACKUPS
    with alone("backup"):
        if asked_at is None and not (folder and is_due()):
            return
        series = EXTRA if asked_at else DAILY
        moment = on_site_clock(datetime.fromisoformat(asked_at) if asked_at else timezone.now())
        day = None if asked_at else moment.date()
        backup = Backup(day=day, made_at=timezone.now(), server=socket.gethostname())
        if folder:
            backup.path = str(folder / series.name(moment))
            _write(backup)
        else:  # An admin asked on another server, whose settings differ from this one's.
            backup.problem = Problem.SWITCHED_OFF
        if not backup.problem:
            _record_success(backup, series)
        # The server is stopping, so leave the backup for its next start.
        elif workers.BACKUPS.is_closed:
            back_up.enqueue(**({"asked_at": asked_at} if asked_at else {}))
        else:
            _record_failure(backup)


def _write(backup: Backup) -> None:
    """Write the backup in a worker process, and set the outcome on the unsaved row."""
    file, seconds = Path(backup.path), LONGEST_BACKUP.total_seconds()
    is_stale = backup.is_daily and Backup.objects.good().filter(path=backup.path).exists()
    try:
        outcome = workers.BACKUPS.run(worker.write, file, is_stale, seconds=seconds)
    except (TimeoutError, ProcessExpired) as error:
        outcome = {"problem": Problem.CUT_SHORT, "detail": str(error)}
    except Exception as error:
        logger.exception("The process that writes backups has a fault.")
        outcome = {"problem": Problem.NOT_WRITTEN, "detail": type(error).__name__}
    workers.BACKUPS.stop()  # It isn't needed again today.
    discard_abandoned(file.parent)
    for field, value in outcome.items():
        setattr(backup, field, value)


def _record_success(backup: Backup, series: Series) -> None:
    good = Backup.objects.good()
    with writing():
        good.filter(path=backup.path).delete()
        backup.save()
    deleted = series.prune(newest=Path(backup.path))
    with writing():
        good.filter(path__in=[str(each) for each in deleted]).delete()


def _record_failure(backup: Backup) -> None:
    """Log the failure before saving it, because the database may be on the disk that is full."""
    logger.error("The backup to %s failed. %s", backup.path or "no folder", backup.reason)
    with writing():
        backup.save()
        earlier = Backup.objects.failed()[FAILURES_KEPT:]
        Backup.objects.filter(pk__in=earlier.values("pk")).delete()
