"""The lock, the transaction and the announcement around every change to a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from games.models import Match
from games.tables.flow import proceed
from games.tables.table import Table
from games.tables.transactions import writing

changed = Signal()
"""Sent with `match_id` once a change is committed. It carries nothing of the game."""


@contextmanager
def changing(match_id: str) -> Iterator[Table]:
    """Lock a table for a change, then carry out whatever follows from it. All or nothing."""
    with writing():
        table = Table(match_id)
        # A rematch that is waiting for players is also shown at the table that it came from.
        shown_at = [match_id, table.match.rematch_of_id if table.match.is_open else None]
        yield table
        proceed(table)
        if table.save():
            for each in filter(None, shown_at):
                transaction.on_commit(partial(changed.send_robust, Match, match_id=each))
