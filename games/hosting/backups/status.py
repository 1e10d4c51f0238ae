"""The state of the backups, as admins are shown it."""

from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.utils import timezone

from games.hosting.backups import tasks
from games.hosting.models import Backup
from games.models import Job

MOST_LISTED = 16
PATIENCE = timedelta(minutes=1)


class BackupStatus:
    @property
    def is_on(self) -> bool:
        return bool(settings.CARDSITE_BACKUPS)

    @cached_property
    def recent(self) -> list[Backup]:
        """Newest first, with the latest failures."""
        return list(Backup.objects.all()[:MOST_LISTED])

    @cached_property
    def last(self) -> Backup | None:
        """The newest that passed its check."""
        return Backup.objects.good().first()

    @property
    def failure(self) -> Backup | None:
        """The latest attempt, if it failed."""
        return self.recent[0] if self.is_on and self.recent and self.recent[0].problem else None

    @cached_property
    def is_running(self) -> bool:
        return tasks.pending().exists()

    @cached_property
    def is_overdue(self) -> bool:
        """Whether the backup job can't even start, as when the disk is too full to record a
        failure.
        """
        names = [tasks.plan_backup.name, tasks.back_up.name]
        stuck = Job.objects.filter(name__in=names, run_at__lt=timezone.now() - PATIENCE)
        return self.is_on and stuck.exists() and (self.is_running or tasks.is_due())
