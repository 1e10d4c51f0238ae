"""How the database is held: briefly for writing, or as one unchanging moment for reading."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# SQLite has one writer, and makes the others sleep and retry. A queue is fairer and quicker.
_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _writer, transaction.atomic():
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same moment, while play goes on. `atomic` would take the write lock."""
    with connection.cursor() as cursor:
        cursor.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            cursor.execute("RELEASE snapshot")
