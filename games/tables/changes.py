"""The lock, the transaction and the announcement around every change to a match."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from games.models import Match
from games.pipeline import pipelined
from games.tables import cache
from games.tables.flow import proceed
from games.tables.signals import announce, moves_made
from games.tables.table import Table
from games.transactions import lock, writing


@contextmanager
def changing(match_id: str, new: Match | None = None) -> Iterator[Table]:
    """Lock a table for a change, then carry out whatever follows from it. All or nothing.

    A `new` match has just been inserted. It needs no lock, since nobody else can see it yet.
    """
    asked_at = time.perf_counter()
    with writing(), pipelined():
        if new is None:
            lock(match_id)
        table = Table(match_id, new)
        # A rematch that is waiting for players is also shown at the table that it came from.
        offered_at = table.match.rematch_of_id if table.match.is_open else None
        yield table
        proceed(table)
        if table.save():
            transaction.on_commit(partial(cache.keep, table))
            if table.movers and moves_made.receivers:
                transaction.on_commit(partial(_report_moves, table, asked_at))
            announce(match_id, table)
            if offered_at:
                announce(offered_at)


def _report_moves(table: Table, asked_at: float) -> None:
    seconds, game_key = time.perf_counter() - asked_at, table.match.game_key
    moves_made.send_robust(None, game_key=game_key, movers=table.movers, seconds=seconds)
