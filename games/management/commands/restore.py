import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from games.hosting.backups.copying import attached, check, copy_rows
from games.management.database import describe, migrate
from games.models import Match, Player
from games.transactions import is_shared

LOCKOUTS = "axes"
"""The app that counts wrong passwords. Nothing that it stores matters after 15 minutes."""


class Command(BaseCommand):
    help = "Put a backup in place of a stopped SQLite site, or into an empty PostgreSQL database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with tempfile.TemporaryDirectory(dir=settings.CARDSITE_DATA) as folder:
            copy = Path(folder, "copy")
            try:
                # Merely reading a database can leave an empty log beside it.
                if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
                    raise CommandError(f"{file} is a site's own database. Give a `backup` of it.")
                shutil.copyfile(file, copy)
                _check(copy)
                with attached(copy) as alias:
                    matches = Match.objects.using(alias).count()
                    if is_shared():
                        _fill_empty_database(alias)
                if not is_shared():
                    self._replace(Path(connection.settings_dict["NAME"]), copy)
            except (OSError, sqlite3.Error, DatabaseError) as error:
                reason = getattr(error, "strerror", error)
                raise CommandError(f"Can't restore {file}: {reason}.") from None
        self.stdout.write(f"Restored to {describe()}. Matches: {matches:,}.")

    def _replace(self, database: Path, copy: Path) -> None:
        if database.exists():
            _check_stopped(database)
            aside = Path(tempfile.mkdtemp(prefix="replaced-", dir=database.parent))
            for ending in ("", "-wal", "-shm", "-journal"):
                if (each := Path(f"{database}{ending}")).exists():
                    each.rename(aside / each.name)
            self.stdout.write(f"The database that was there is kept in {aside}.")
        copy.rename(database)


def _check(copy: Path) -> None:
    check(copy)
    with closing(sqlite3.connect(copy)) as database:
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    loader = MigrationLoader(None)
    replaced = {key for each in loader.disk_migrations.values() for key in each.replaces}
    unknown = {app for app, _ in applied - loader.disk_migrations.keys() - replaced}
    if unknown - {LOCKOUTS}:
        raise sqlite3.DatabaseError("it is from a later Cardsite, or one with other games")
    if unknown:
        _drop_lockouts(copy)


def _drop_lockouts(copy: Path) -> None:
    """Drop the tables of a later django-axes.

    Migrating recreates them for the installed version.
    """
    with closing(sqlite3.connect(copy)) as database, database:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB ?"
        for (name,) in database.execute(tables, [f"{LOCKOUTS}_*"]).fetchall():
            database.execute(f"DROP TABLE {connection.ops.quote_name(name)}")
        database.execute("DELETE FROM django_migrations WHERE app = ?", [LOCKOUTS])


def _check_stopped(database: Path) -> None:
    """Raise if the site is running. An exclusive lock fails while any other connection is open."""
    connection.close()
    try:
        with closing(sqlite3.connect(database, timeout=1)) as own:
            own.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    # Ignore other errors, because restoring over a damaged database must work.
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError("The site is running. Stop it first.") from None


def _fill_empty_database(source: str) -> None:
    migrate()
    if Player.objects.exists():
        raise CommandError(f"There is already a site in {describe()}. Restore into a new database.")
    copy_rows(source, DEFAULT_DB_ALIAS)
