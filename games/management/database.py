"""What the commands do to a database as a whole."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction

from cardsite.data import setup_lock
from cardsite.environment import sqlite
from cardsite.logs import without_secrets
from games.tables import sql
from games.transactions import alone, is_shared

ROWS_AT_ONCE = 2000


def describe() -> str:
    if is_shared():
        return f"the PostgreSQL database {connection.settings_dict['NAME']}"
    return str(settings.CARDSITE_DATA)


def check_connection(returncode: int = 1) -> None:
    """Connects to PostgreSQL directly, since the pool reports every failure as a timeout."""
    if not is_shared():
        return
    database: Any = connection
    try:
        database.Database.connect(**database.get_connection_params()).close()
    except database.Database.Error as error:
        reason = without_secrets(" ".join(str(error).split()))
        raise CommandError(
            f"Can't connect to {describe()}: {reason}", returncode=returncode
        ) from None


def migrate() -> None:
    """Of servers that start together, one does it while the others wait."""
    check_connection()
    try:
        with (
            nullcontext() if is_shared() else setup_lock(settings.CARDSITE_DATA),
            alone("migration"),
        ):
            call_command("migrate", interactive=False, verbosity=0)
    except (OSError, DatabaseError) as error:
        raise CommandError(f"Can't use the data in {describe()}: {error}.") from None


def checkpoint() -> None:
    """Move what SQLite's write-ahead log holds into the main file, which is then complete."""
    if not is_shared():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """A SQLite file as a second database, brought up to today's schema. Gives its alias."""
    handler: Any = connections
    handler.settings["file"] = handler.configure_settings({"default": sqlite(path)})["default"]
    try:
        call_command("migrate", database="file", interactive=False, verbosity=0)
        yield "file"
    finally:
        connections["file"].close()
        del connections["file"], handler.settings["file"]


def copy_file(source: Path, target: Path) -> None:
    """One moment of a SQLite database, even while it is being written."""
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
