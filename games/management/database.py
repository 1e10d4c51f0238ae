"""What the commands do to a database as a whole."""

from contextlib import closing, nullcontext
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from cardsite.data import setup_lock
from cardsite.logs import without_secrets
from games.hosting.backups import copying
from games.transactions import alone, is_shared

# Release 0.1.0 had these here.
ROWS_AT_ONCE = copying.ROWS_AT_ONCE
attached = copying.attached
copy_file = copying.copy_file
copy_rows = copying.copy_rows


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
    """Migrate the database.

    If several servers start together, one does it while the others wait.
    """
    check_connection()
    try:
        with (
            nullcontext() if is_shared() else setup_lock(settings.CARDSITE_DATA),
            alone("migration"),
        ):
            call_command("migrate", interactive=False, verbosity=0)
    except (OSError, DatabaseError) as error:
        raise CommandError(f"Can't use the data in {describe()}: {error}.") from None


def most_connections() -> int:
    """That one server opens to PostgreSQL: its pool's, and its listener's."""
    return int(connection.settings_dict["OPTIONS"]["pool"]["max_size"]) + 1


def connections_allowed() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SHOW max_connections")
        return int(cursor.fetchone()[0])


def close_pool() -> None:
    """For a process that goes on running, and has no more use for PostgreSQL."""
    database: Any = connection
    database.close()
    database.close_pool()


def checkpoint() -> None:
    """Move what SQLite's write-ahead log holds into the main file, which is then complete."""
    if not is_shared():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
