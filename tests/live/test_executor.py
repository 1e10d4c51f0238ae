"""Errands in one batch succeed or fail separately, and no move is answered before its commit."""

import asyncio
from contextlib import ExitStack, nullcontext
from functools import partial

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import OperationalError, connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

from games.live import executor
from games.models import Seat
from games.outages import TransactionLost
from games.tables.changes import changing
from tests.helpers import start, throw

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def matches(ann, bob):
    return [start("rps", ann, bob) for _ in range(3)]


@async_to_sync
async def together(*jobs, is_move=True):
    asked = [executor.in_thread(job, is_move=is_move) for job in jobs]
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


def test_more_tasks_than_fit_in_one_batch_are_all_done_in_order(monkeypatch):
    monkeypatch.setattr(executor, "LARGEST_BATCH", 2)
    assert together(*(partial(str, number) for number in range(11))) == list(map(str, range(11)))


@pytest.mark.sqlite
def test_the_moves_of_a_batch_share_one_commit(matches, ann, monkeypatch):
    commits, commit = [], DatabaseWrapper._commit
    monkeypatch.setattr(DatabaseWrapper, "_commit", lambda self: commits.append(commit(self)))
    together(*(partial(throw, match, ann, "rock") for match in matches))
    assert len(commits) == 1
    assert thrown_in() == set(matches)


@pytest.mark.sqlite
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
def test_no_move_of_a_batch_is_accepted_if_the_database_drops_its_transaction(matches, ann, within):
    def fill_the_disk():
        with within():
            connection.connection.rollback()  # What SQLite then does by itself.
            raise OperationalError("database or disk is full")

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    assert {type(answer) for answer in together(first, fill_the_disk, last)} == {TransactionLost}
    assert not thrown_in()
    together(first, last)
    assert thrown_in() == {matches[0], matches[2]}


def test_every_errand_is_answered_whatever_goes_wrong(monkeypatch):
    assert [type(each) for each in together(iter(()).__next__, str)] == [RuntimeError, str]
    monkeypatch.setattr(executor, "close_old_connections", lambda: 1 / 0)
    assert {type(each) for each in together(str, str)} == {ZeroDivisionError}


@pytest.mark.postgresql
def test_a_table_that_another_server_has_locked_holds_up_no_other(matches, ann):
    @async_to_sync
    async def ask():
        moves = [executor.in_thread(throw, match, ann, "rock", is_move=True) for match in matches]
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
def test_a_lost_connection_fails_one_errand_alone(matches):
    def cut():
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    answers = together(cut, Seat.objects.count, is_move=False)
    assert [type(answer) for answer in answers] == [OperationalError, int]
