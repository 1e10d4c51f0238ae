"""Errands in one batch succeed or fail separately, and no move is answered before its commit."""

import asyncio
from contextlib import ExitStack, nullcontext
from functools import partial

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as DatabaseWrapper
from django.db.backends.utils import CursorWrapper

from games.live import executor
from games.models import Seat
from games.outages import TransactionLost
from games.rps.state import Sign, Throw
from games.tables.changes import changing
from games.tables.play import play
from games.tables.table import Table
from games.transactions import RESULTS, lock, writing
from tests.helpers import start, throw

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def matches(ann, bob):
    return [start("rps", ann, bob) for _ in range(3)]


@async_to_sync
async def together(*jobs, is_move=True):
    asked = [executor.in_thread(job, is_move=is_move) for job in jobs]
    return await asyncio.wait_for(asyncio.gather(*asked, return_exceptions=True), 20)


@async_to_sync
async def at_tables(moves):
    asked = [executor.in_thread(job, is_move=True, match_id=match) for match, job in moves]
    return await asyncio.wait_for(asyncio.gather(*asked, return_exceptions=True), 20)


def thrown_in():
    return set(Seat.objects.filter(turn=1).values_list("match", flat=True))


def test_a_task_that_fails_halfway_takes_no_other_with_it(matches, ann):
    def fail():
        with changing(matches[1]):
            throw(matches[1], ann, "rock")
            raise KeyError

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    answers = together(first, fail, last)
    assert [isinstance(answer, KeyError) for answer in answers] == [False, True, False]
    assert thrown_in() == {matches[0], matches[2]}


@pytest.mark.parametrize("is_read_back", [False, True])
@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1)], ids=["in the middle", "last"])
def test_a_write_that_the_database_refuses_takes_no_other_with_it(
    matches, ann, order, is_read_back
):
    def break_a_constraint():
        with changing(matches[1]) as table:
            table.seats[0].outcome = "odd"
        return is_read_back and Seat.objects.count()

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    jobs = [[first, break_a_constraint, last][each] for each in order]
    answers = at_tables(zip([matches[each] for each in order], jobs, strict=True))
    assert [isinstance(each, IntegrityError) for each in answers] == [each == 1 for each in order]
    assert thrown_in() == {matches[0], matches[2]}


def test_two_moves_at_one_table_can_be_in_one_batch(matches, ann, bob):
    match = matches[0]
    jobs = [partial(throw, match, ann, "rock"), partial(throw, match, bob, "paper")]
    assert not any(at_tables((match, job) for job in jobs))
    table = Table(match)
    assert table.rules.scores(table.state) == (0, 1)


def test_more_tasks_than_fit_in_one_batch_are_all_done_in_order(monkeypatch):
    monkeypatch.setattr(executor, "LARGEST_BATCH", 2)
    assert together(*(partial(str, number) for number in range(11))) == list(map(str, range(11)))


def test_the_moves_of_a_batch_share_one_commit(matches, ann, monkeypatch):
    commits, commit = [], DatabaseWrapper._commit
    monkeypatch.setattr(DatabaseWrapper, "_commit", lambda self: commits.append(commit(self)))
    together(*(partial(throw, match, ann, "rock") for match in matches))
    assert len(commits) == 1
    assert thrown_in() == set(matches)


def test_no_move_of_a_batch_is_accepted_if_its_commit_fails(matches, ann, monkeypatch):
    def fail(self):
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(DatabaseWrapper, "_commit", fail)
        answers = together(*(partial(throw, match, ann, "rock") for match in matches))
    assert {type(answer) for answer in answers} == {OperationalError}
    assert not thrown_in()


@pytest.mark.sqlite
@pytest.mark.parametrize("within", [transaction.atomic, nullcontext])
def test_each_move_is_made_again_if_the_database_drops_their_transaction(matches, ann, within):
    def fill_the_disk():
        with within():
            connection.connection.rollback()  # What SQLite then does by itself.
            raise OperationalError("database or disk is full")

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    answers = together(first, fill_the_disk, last)
    assert [isinstance(answer, OperationalError) for answer in answers] == [False, True, False]
    assert thrown_in() == {matches[0], matches[2]}


def test_a_move_is_made_again_if_cleaning_up_after_its_lost_batch_fails_too(
    matches, ann, monkeypatch
):
    def lose(*args):
        try:
            raise TransactionLost
        finally:
            raise OperationalError("the connection is closed")

    monkeypatch.setattr(executor, "commit_together", lose)
    assert together(partial(throw, matches[0], ann, "rock")) == [None]
    assert thrown_in() == {matches[0]}


def test_every_errand_is_answered_whatever_goes_wrong(monkeypatch):
    assert [type(each) for each in together(iter(()).__next__, str)] == [RuntimeError, str]
    monkeypatch.setattr(executor, "close_old_connections", lambda: 1 / 0)
    assert {type(each) for each in together(str, str)} == {ZeroDivisionError}


@pytest.mark.postgresql
def test_a_table_that_another_server_has_locked_holds_up_no_other(matches, ann):
    @async_to_sync
    async def ask():
        moves = [
            executor.in_thread(throw, match, ann, "rock", is_move=True, match_id=match)
            for match in matches
        ]
        locked, *others = map(asyncio.create_task, [*moves, executor.in_thread(str)])
        await asyncio.wait_for(asyncio.gather(*others), 20)
        assert not locked.done()
        await sync_to_async(other_server.close)()
        await locked

    with ExitStack() as other_server:
        other_server.enter_context(changing(matches[0]))
        ask()
    assert thrown_in() == set(matches)


@pytest.mark.postgresql
def test_a_move_that_meets_a_taken_lock_halfway_is_made_once_and_holds_up_no_other(matches, ann):
    def finish():
        with writing():
            throw(matches[0], ann, "rock")
            lock(RESULTS)

    @async_to_sync
    async def ask():
        jobs = finish, partial(throw, matches[1], ann, "rock")
        waiting, other = (asyncio.create_task(executor.in_thread(j, is_move=True)) for j in jobs)
        await asyncio.wait_for(other, 20)
        assert not waiting.done()
        await sync_to_async(other_server.close)()
        await waiting

    with ExitStack() as other_server:
        other_server.enter_context(writing())
        lock(RESULTS)
        ask()
    assert thrown_in() == set(matches[:2])


@pytest.mark.postgresql
def test_a_batch_takes_no_more_round_trips_than_one_move(ann, bob, monkeypatch):
    trips, execute = [], CursorWrapper._execute
    few, many = ([start("rps", ann, bob) for _ in range(count)] for count in (1, 5))
    monkeypatch.setattr(CursorWrapper, "_execute", lambda *args: trips.append(1) or execute(*args))

    def count_trips(matches):
        trips.clear()
        move = Throw(Sign.ROCK)
        assert not any(at_tables((m, partial(play, m, ann, 0, move)) for m in matches))
        return len(trips)

    assert count_trips(many) == count_trips(few)
    assert thrown_in() == {*few, *many}


@pytest.mark.postgresql
def test_a_lost_connection_fails_one_errand_alone(matches):
    def cut():
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    answers = together(cut, Seat.objects.count, is_move=False)
    assert [type(answer) for answer in answers] == [OperationalError, int]
