"""Writes that need no answer are held back, and then sent together.

They go ahead of the next statement that does need an answer, so every read sees them. On PostgreSQL
they share one round trip. psycopg's own pipeline mode isn't used, since in that mode the ORM can't
count the rows that it has updated.
"""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

SAVEPOINT = re.compile(r'(RELEASE |ROLLBACK TO |)(SAVEPOINT "\w+")')
"""As `transaction.atomic` writes them."""

Statement = tuple[str, Sequence[Any] | None]


class Pipeline:
    def __init__(self, database: Any) -> None:
        self._database = database
        self._held: list[Statement] = []
        self._is_sending = False

    def hold(self, statement: str, values: Sequence[Any]) -> None:
        self._held.append((statement, values))

    def send(self) -> None:
        self._database.validate_no_broken_transaction()
        held, self._held = self._held, []
        if not held:
            return
        self._is_sending = True
        try:
            # Whoever hears of a failure may not be the one whose write it was, and mustn't go on.
            with transaction.mark_for_rollback_on_error(), self._database.cursor() as cursor:
                for statement, values in _joined(self._database, held):
                    cursor.execute(statement, values)
        finally:
            self._is_sending = False

    def __call__(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        """Django hands over every statement. A savepoint is sent only if a read falls within it."""
        if self._is_sending:
            return execute(sql, *args)
        found = SAVEPOINT.fullmatch(sql)
        action, savepoint = (found[1], (found[2], None)) if found else (None, (sql, None))
        if action == "":
            self._held.append(savepoint)
        elif action == "RELEASE " and savepoint in self._held:
            self._held.remove(savepoint)
        elif action == "ROLLBACK TO " and savepoint in self._held:
            del self._held[self._held.index(savepoint) + 1 :]
        else:
            if action == "ROLLBACK TO ":
                self._held.clear()
            self.send()
            return execute(sql, *args)
        return None


class _Thread(threading.local):
    pipeline: Pipeline | None = None


_this_thread = _Thread()


@contextmanager
def pipelined() -> Iterator[None]:
    """For the inside of a transaction. A write that fails raises at the end, or at a later read."""
    if _this_thread.pipeline:
        yield
        return
    database = connections[DEFAULT_DB_ALIAS]
    _this_thread.pipeline = pipeline = Pipeline(database)
    try:
        with database.execute_wrapper(pipeline):
            yield
            pipeline.send()
    finally:
        _this_thread.pipeline = None


def write(statement: str, values: Sequence[Any]) -> None:
    """Within `pipelined` it is held back, and otherwise it runs at once."""
    if pipeline := _this_thread.pipeline:
        pipeline.hold(statement, values)
    else:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(statement, values)


def read(queries: list[Statement]) -> list[list[Any]]:
    """The rows of each query. They run in order, and on PostgreSQL they share one round trip."""
    if not queries:
        return []
    database, results = connections[DEFAULT_DB_ALIAS], []
    with database.cursor() as cursor:
        for statement, values in _joined(database, queries):
            cursor.execute(statement, values)
            results.append(cursor.fetchall())
        while len(results) < len(queries):
            cursor.nextset()
            results.append(cursor.fetchall())
    return results


def _joined(database: Any, statements: list[Statement]) -> list[Statement]:
    if database.vendor != "postgresql":
        return statements
    from psycopg import ClientCursor  # A site on SQLite is spared loading it.

    with database.wrap_database_errors:
        fill_in = ClientCursor(database.connection).mogrify
        return [(";\n".join([fill_in(*each) for each in statements]), None)]
