import os
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from games.management.database import attached, check_connection, copy_file, copy_rows, describe
from games.models import Match
from games.transactions import is_shared, snapshot


class Command(BaseCommand):
    help = "Write a consistent copy of the site, which may be running, to a new SQLite file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if os.path.lexists(file):
            raise CommandError(f"{file} is already there. Choose another name.")
        check_connection()
        try:
            Match.objects.exists()
        except DatabaseError as error:
            raise CommandError(f"There is no site to back up in {describe()}: {error}.") from None
        try:
            # Moved into place whole, so that a file with the name is always a finished backup.
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, "draft")
                draft.touch(mode=0o600)
                _write(draft)
                draft.rename(file)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            reason = getattr(error, "strerror", error)
            raise CommandError(f"Can't write {file}: {reason}.") from None
        self.stdout.write(f"Wrote {file}. It holds hidden cards and logins, so keep it private.")


def _write(path: Path) -> None:
    if is_shared():
        with attached(path) as alias, snapshot():
            copy_rows(DEFAULT_DB_ALIAS, alias)
    else:
        copy_file(Path(connection.settings_dict["NAME"]), path)
    # In WAL mode, it would gain two more files whenever something read it.
    with closing(sqlite3.connect(path)) as backup:
        backup.executescript("PRAGMA fullfsync=ON; PRAGMA journal_mode=DELETE")
