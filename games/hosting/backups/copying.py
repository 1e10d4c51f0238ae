"""Copying a whole database to a SQLite file or from one, for the jobs and the commands alike."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from cardsite.environment import sqlite
from games.tables import sql
from games.transactions import is_shared, snapshot

ROWS_AT_ONCE = 2000


def database_size() -> int:
    """The size of the database, in bytes."""
    query = (
        "SELECT pg_database_size(current_database())"
        if is_shared()
        else "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0])


def copy_site(target: Path) -> None:
    """Write a consistent snapshot of the site to a file. It takes no lock that a move needs."""
    if is_shared():
        with attached(target) as alias, snapshot():
            with connections[alias].cursor() as cursor:
                # A write-ahead log would double the disk space that the copy needs.
                cursor.execute("PRAGMA journal_mode=DELETE")
            copy_rows(DEFAULT_DB_ALIAS, alias)
    else:
        copy_file(Path(connection.settings_dict["NAME"]), target)
    # Leave WAL mode, in which reading the backup would create two more files beside it.
    with closing(sqlite3.connect(target)) as backup:
        backup.executescript("PRAGMA fullfsync=ON; PRAGMA journal_mode=DELETE")


def check(file: Path) -> None:
    """Reads the whole file, and raises `sqlite3.DatabaseError` unless it is a sound backup."""
    with closing(sqlite3.connect(file)) as database:
        # The check constraints use SQL functions that only Django's connections have.
        database.execute("PRAGMA ignore_check_constraints=ON")
        if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it is damaged")
        if not database.execute("PRAGMA table_info(games_match)").fetchall():
            raise sqlite3.DatabaseError("it isn't a backup of a Cardsite")


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """Open a SQLite file as a second database, migrate it, and yield its alias."""
    handler: Any = connections
    handler.settings["file"] = handler.configure_settings({"default": sqlite(path)})["default"]
    try:
        call_command("migrate", database="file", interactive=False, verbosity=0)
        yield "file"
    finally:
        connections["file"].close()
        del connections["file"], handler.settings["file"]


def copy_file(source: Path, target: Path) -> None:
    """Copy a consistent snapshot of a SQLite database, even while it is being written."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as reading,
        closing(sqlite3.connect(target)) as copy,
    ):
        reading.backup(copy)


def copy_rows(source: str, target: str) -> None:
    """Replace every row of one database with the other's, exactly as they are. All or nothing."""
    models, database = apps.get_models(include_auto_created=True), connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in models:
            fields: Any = model._meta.concrete_fields
            stored = model._base_manager.using(source).values_list(*(f.attname for f in fields))
            unread = stored.order_by().iterator(ROWS_AT_ONCE)
            while batch := list(islice(unread, ROWS_AT_ONCE)):
                sql.insert(fields, batch, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
