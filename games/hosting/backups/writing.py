"""Writing and checking one backup, without ever filling the disk."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError

from games.hosting.backups.copying import check, copy_site, database_size
from games.hosting.backups.drafts import discard_abandoned, drafting
from games.hosting.models import Problem

SPARE = 100 * 2**20
"""Bytes that a backup leaves free, since the site may be on the same disk."""


class BackupFailed(Exception):
    def __init__(self, problem: str, detail: str = "") -> None:
        super().__init__(problem, detail)
        self.problem, self.detail = problem, detail


def write(file: Path, replace: bool = False) -> bool:
    """Write a backup, or raise `BackupFailed`. Return False if a valid file was already there.

    That happens when a job is repeated, and when the site has been restored to an earlier moment.
    """
    try:
        # Don't create its parents. If they are missing, their disk probably isn't mounted.
        file.parent.mkdir(mode=0o700, exist_ok=True)
        if file.is_file() and not replace:
            with suppress(BackupFailed):
                _check(file)
                return False
        discard_abandoned(file.parent)
        _check_room(file.parent)
        with drafting(file) as draft:
            copy_site(draft)
            _check(draft)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        problem = Problem.NO_ROOM if _is_full(error) else Problem.NOT_WRITTEN
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise BackupFailed(problem, reason) from error
    return True


def _check_room(folder: Path) -> None:
    needed, free = database_size() + SPARE, shutil.disk_usage(folder).free
    if free < needed:
        detail = f"{needed / 2**20:,.0f} MB needed, {free / 2**20:,.0f} MB free"
        raise BackupFailed(Problem.NO_ROOM, detail)


def _check(file: Path) -> None:
    try:
        check(file)
    except sqlite3.DatabaseError as error:
        raise BackupFailed(Problem.UNSOUND, str(error)) from error


def _is_full(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or _is_full(error.__cause__)
    )
