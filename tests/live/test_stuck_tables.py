"""A row that something else keeps locked holds up its own table, and no other."""

import asyncio
from contextlib import contextmanager
from functools import partial

import psycopg
import pytest
from asgiref.sync import async_to_sync
from django.db import connection

from games.engine.rules import Level
from games.live import executor, ticker
from games.rps.models import Choice
from games.tables import overload
from games.tables.presence import mark_connected
from games.transactions import impatient, lock, writing
from tests.helpers import open_table, start, throw
from tests.live.test_ticker import work_off

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]

ROWS = {
    "the match": "games_match WHERE id = ANY(%s)",
    "its seats": "games_seat WHERE match_id = ANY(%s)",
    "a row that only the commit needs": "games_round WHERE match_id = ANY(%s)",
}


@contextmanager
def locked(rows, matches):
    with psycopg.connect(**connection.get_connection_params()) as elsewhere:
        elsewhere.execute(f"SELECT FROM {ROWS[rows]} FOR UPDATE", [matches])
        yield elsewhere


def thrown_in():
    return sorted(Choice.objects.values_list("round__match", flat=True))


@async_to_sync
async def run_past(elsewhere, stuck, others):
    """The others must end while the lock is held, and the stuck ones only after that."""
    waiting = [asyncio.create_task(ask()) for ask in stuck]
    async with asyncio.timeout(60):
        await asyncio.gather(*(ask() for ask in others))
        assert not any(each.done() for each in waiting)
        elsewhere.rollback()
        await asyncio.gather(*waiting)


@pytest.mark.parametrize("rows", ROWS)
def test_moves_pass_more_stuck_tables_than_there_are_threads(ann, bob, rows):
    *stuck, free = matches = [start("rps", ann, bob) for _ in range(executor.THREADS + 2)]
    *moves, last = (
        partial(executor.in_thread, throw, match, ann, "rock", is_move=True, match_id=match)
        for match in matches
    )
    with locked(rows, stuck) as elsewhere:
        run_past(elsewhere, moves, [last])
    assert thrown_in() == sorted([*stuck, free])
    assert overload.load.lock_waits.longest() > 0


def test_drawings_pass_a_waiting_room_that_is_stuck(ann):
    match = open_table("rps", ann)
    mark = partial(executor.in_thread, mark_connected, match, ann, True)
    with locked("its seats", [match]) as elsewhere:
        run_past(elsewhere, [mark], [partial(executor.in_thread, str)])


@pytest.mark.parametrize("rows", ROWS)
def test_the_ticker_passes_stuck_tables_and_comes_back_to_them(ann, monkeypatch, wait, rows):
    monkeypatch.setattr(ticker, "LARGEST_BATCH", 2)
    stuck = [start("rps", ann, bot_level=Level.EASY) for _ in range(2)]
    wait(seconds=1)
    free, thread = start("rps", ann, bot_level=Level.EASY), ticker.Ticker()

    def tick_until(is_done):
        for _ in range(20):
            work_off(thread)
            if is_done():
                return
            wait(seconds=1)

    with locked(rows, stuck):
        tick_until(thrown_in)
        assert thrown_in() == [free]
    tick_until(lambda: len(thrown_in()) == 3)
    assert thrown_in() == sorted([*stuck, free])


def test_only_an_impatient_transaction_has_its_waits_cut_short():
    def timeout():
        with writing(), connection.cursor() as cursor:
            lock("anything")
            return cursor.execute("SHOW lock_timeout").fetchone()[0]

    with impatient():
        assert timeout() == "100ms"
    assert timeout() == "0"
