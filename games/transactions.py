"""How the database is held: briefly for writing, or as one unchanging moment for reading.

SQLite has one writer at a time, so that is its only lock. PostgreSQL has many, so there a writer
names what it needs. To rule out a deadlock, matches are locked first, and the results last.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from django.db import close_old_connections, connection, transaction

from games.outages import TransactionLost

RESULTS = "results"
"""The lock on what finished matches add up to: their order, the ratings and the totals."""

LONGEST_SILENCE = "10s"
"""Then the database takes its locks back from a server, which may have lost its power."""

# SQLite makes other writers sleep and retry. A queue is fairer and quicker.
_writer = threading.RLock()
_jobs: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@cache
def is_shared() -> bool:
    """Whether other servers may be using the database."""
    return connection.vendor == "postgresql"


@contextmanager
def writing() -> Iterator[None]:
    with nullcontext() if is_shared() else _writer, transaction.atomic():
        yield


def commit_together(writers: Iterable[Callable[[], None]]) -> None:
    """With one wait for the disk. Nothing that they did may be reported before this returns.

    Only for SQLite. On PostgreSQL it would take the locks of several matches in no fixed order.
    """
    with writing():
        for write in writers:
            write()
            # After a full disk, say, SQLite has undone them all, and would not say so at the end.
            if transaction.get_rollback() or not connection.connection.in_transaction:
                raise TransactionLost("The transaction was lost.")


def lock(name: str) -> None:
    """Until the transaction ends. A match's name is its id."""
    if is_shared():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('idle_in_transaction_session_timeout', %s, true),"
                " pg_advisory_xact_lock(hashtextextended(%s, 0))",
                [LONGEST_SILENCE, name],
            )


@contextmanager
def alone(job: str) -> Iterator[None]:
    """Hold a lock across several transactions, so that no other server does this job meanwhile."""
    with _jobs[job]:
        _advise("pg_advisory_lock", job)
        try:
            yield
        finally:
            _advise("pg_advisory_unlock", job)


@contextmanager
def snapshot() -> Iterator[None]:
    """Make every read see the database as it was at one moment, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif is_shared():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT snapshot")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                cursor.execute("RELEASE snapshot")


def release_database() -> None:
    """Give the connection back to the pool. Call it before waiting for another host."""
    if not connection.in_atomic_block:
        close_old_connections()


def _advise(function: str, name: str) -> None:
    if is_shared():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
