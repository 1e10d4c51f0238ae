"""How the database is held: briefly for writing, or as one unchanging moment for reading.

SQLite has one writer at a time, so that is its only lock. PostgreSQL has many, so there a writer
names what it needs. To rule out a deadlock, matches are locked first, and the results last.
Writers that share a commit can't keep to that order, so they never wait for a named lock.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any

from django.db import DatabaseError, close_old_connections, connection, transaction

from games import pipeline
from games.outages import TransactionLost, is_lock_timeout
from games.pipeline import pipelined

RESULTS = "results"
"""The lock on what finished matches add up to: their order, the ratings and the totals."""

LONGEST_SILENCE = "10s"
"""Then the database takes its locks back from a server, which may have lost its power."""
SHORT_WAIT = "100ms"
"""For any lock, within `impatient`."""
_SET_LIMITS = (
    "set_config('idle_in_transaction_session_timeout', %s, true),"
    " set_config('lock_timeout', coalesce(%s, current_setting('lock_timeout')), true)"
)

# SQLite makes other writers sleep and retry. A queue is fairer and quicker.
_writer = threading.RLock()
_jobs: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class _Thread(threading.local):
    locked_together: set[str] | None = None
    """During `commit_together`, the locks that it began with."""
    lock_timeout: str | None = None


_this_thread = _Thread()


class LockBusy(Exception):
    """Raised instead of waiting, in a shared commit. The writer must try again on its own."""


@cache
def is_shared() -> bool:
    """Whether other servers may be using the database."""
    return connection.vendor == "postgresql"


@contextmanager
def writing() -> Iterator[None]:
    with nullcontext() if is_shared() else _writer, transaction.atomic():
        yield


@contextmanager
def impatient() -> Iterator[None]:
    """For a thread that many tables share, which one of them mustn't keep waiting.

    From its first `lock` on, a transaction waits only briefly for any lock, even that of a row.
    Then it fails with an error that `is_lock_timeout` knows, and the caller should try again later.
    """
    before, _this_thread.lock_timeout = _this_thread.lock_timeout, SHORT_WAIT
    try:
        yield
    finally:
        _this_thread.lock_timeout = before


def commit_together(
    writers: Iterable[Callable[[], None]],
    locks: Collection[str] = (),
    around: Callable[[set[str]], AbstractContextManager[object]] = nullcontext,
) -> None:
    """With one wait for the disk. Nothing that they did may be reported before this returns.

    Those of the `locks` that are free are taken in one query, and the writers then run within
    `around(those)`. After `TransactionLost`, nothing at all was saved.
    """
    database = transaction.get_connection()
    with _lost_at_lock_timeout(), impatient(), writing():
        locked = _lock_if_free(locks) if is_shared() else set(locks)
        _this_thread.locked_together = locked
        try:
            with around(locked), pipelined():
                for write in writers:
                    write()
                    if _is_lost(database):
                        raise TransactionLost("The transaction was lost.")
        except DatabaseError as error:
            raise TransactionLost(*error.args) from error
        finally:
            _this_thread.locked_together = None


def lock(name: str) -> None:
    """Until the transaction ends. A match's name is its id."""
    if not is_shared():
        return
    if (locked := _this_thread.locked_together) is None:
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT {_SET_LIMITS}, pg_advisory_xact_lock(hashtextextended(%s, 0))",
                [*_limits(), name],
            )
    elif name not in locked and not _lock_if_free([name]):
        raise LockBusy(name)


def lock_each(names: Sequence[str]) -> None:
    """Like `lock` for each in turn, but in one statement, which is sent before the next read."""
    if is_shared() and _this_thread.locked_together is None:
        pipeline.write(
            f"SELECT {_SET_LIMITS}, pg_advisory_xact_lock(hashtextextended(name, 0))"
            " FROM unnest(%s::text[]) AS name",
            [*_limits(), list(names)],
        )
    else:
        for name in names:
            lock(name)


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


def _limits() -> tuple[str, str | None]:
    return LONGEST_SILENCE, _this_thread.lock_timeout


@contextmanager
def _lost_at_lock_timeout() -> Iterator[None]:
    """Even a commit may wait for a row, since that is when foreign keys are checked."""
    try:
        yield
    except DatabaseError as error:
        if is_lock_timeout(error):
            raise TransactionLost(*error.args) from error
        raise


def _lock_if_free(names: Collection[str]) -> set[str]:
    """Gives those that it took."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT name, {_SET_LIMITS} FROM unnest(%s::text[]) AS name"
            " WHERE pg_try_advisory_xact_lock(hashtextextended(name, 0))",
            [*_limits(), list(names)],
        )
        return {name for name, *_ in cursor.fetchall()}


def _is_lost(database: Any) -> bool:
    """Neither database would say so at the commit."""
    if database.needs_rollback:
        return True
    if is_shared():  # A statement has failed outside any savepoint.
        return bool(database.connection.info.transaction_status.name != "INTRANS")
    return not database.connection.in_transaction  # After a full disk, say.


def _advise(function: str, name: str) -> None:
    if is_shared():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
