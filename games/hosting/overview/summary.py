"""Everything that the overview says, for its page and for the API. None of it names a player."""

from dataclasses import dataclass
from datetime import datetime

from games.hosting.backups.copying import database_size
from games.hosting.backups.status import BackupStatus
from games.hosting.overview.weeks import Week, recent_weeks
from games.models import Attendance, Job, Match, Report, SiteSettings
from games.models.match import Status
from games.tables import overload

SEE_OVERVIEW = "hosting.view_overview"
START_BACKUP = "hosting.add_backup"


@dataclass(frozen=True)
class Overview:
    tables_playing: int
    tables_waiting: int
    players_at_tables: int
    is_full: bool
    last_full_at: datetime | None
    longest_wait_ms: int
    open_reports: int
    failed_jobs: int
    database_size: int
    backups: BackupStatus
    time_zone: str
    weeks: list[Week]

    @property
    def is_being_counted(self) -> bool:
        return any(week.figures is None for week in self.weeks)


def overview() -> Overview:
    return Overview(
        tables_playing=Match.objects.filter(status=Status.PLAYING).count(),
        tables_waiting=Match.objects.filter(status=Status.OPEN).count(),
        players_at_tables=Attendance.objects.current().values("player").distinct().count(),
        is_full=overload.load.is_full,
        last_full_at=overload.load.last_full_at,
        longest_wait_ms=round(1000 * overload.load.longest_wait),
        open_reports=Report.objects.filter(status=Report.Status.OPEN).count(),
        failed_jobs=Job.objects.failed().count(),
        database_size=database_size(),
        backups=BackupStatus(),
        time_zone=SiteSettings.current().time_zone,
        weeks=recent_weeks(),
    )
