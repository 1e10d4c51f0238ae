"""What to tell someone whose request failed in the database, through no fault of their own."""

import sqlite3

from django.db import InterfaceError, OperationalError

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _

# A failed fsync isn't listed, because the commit may have reached the disk all the same.
SQLITE_WRITE_FAILURES = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_READONLY,
}
POSTGRESQL_DISK_FULL = "53100"
POSTGRESQL_LOCK_TIMEOUT = "55P03"
RETRY_SECONDS = 5

OUTCOME_UNKNOWN = _(
    "The site's database isn't answering. A move or change that you just sent may not have been "
    "saved. Try again in a moment: a move that is sent twice is played only once."
)


class TransactionLost(OperationalError):
    """A transaction failed before its commit, as when the disk is full, so nothing was saved."""


class NotSaved(Refused):
    code = "not_saved"
    seconds = RETRY_SECONDS

    def __init__(self) -> None:
        super().__init__(
            _(
                "Your move or change wasn't saved, because the site can't write to its disk. "
                "Try again later, or tell whoever runs the site."
            ),
            code=self.code,
        )


def is_outage(error: BaseException) -> bool:
    """Whether the database is unavailable, as opposed to there being a fault in one match."""
    return isinstance(error, OperationalError | InterfaceError)


def is_lock_timeout(error: BaseException | None) -> bool:
    """Whether PostgreSQL gave up waiting for a lock, and so rolled the change back."""
    return error is not None and (
        getattr(error, "sqlstate", None) == POSTGRESQL_LOCK_TIMEOUT
        or is_lock_timeout(error.__cause__ or error.__context__)
    )


def is_failed_write(error: BaseException | None) -> bool:
    """Whether the database is known to have rolled back, as opposed to having fallen silent.

    The driver's error may lie several exceptions back, since cleaning up after it can fail too.
    """
    if error is None:
        return False
    # If the severity is worse than ERROR, PostgreSQL stops, so the outcome is unknown.
    report = getattr(error, "diag", None)
    return (
        isinstance(error, TransactionLost)
        or getattr(error, "sqlite_errorcode", None) in SQLITE_WRITE_FAILURES
        or (
            report is not None
            and (report.sqlstate, report.severity_nonlocalized) == (POSTGRESQL_DISK_FULL, "ERROR")
        )
        or is_failed_write(error.__cause__ or error.__context__)
    )
