"""Moves that share a commit are each made or refused alone, and answered only once it holds."""

import asyncio
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

from games.live import errands
from games.models import Seat
from games.tables.changes import changing
from tests.helpers import start, throw

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def matches(ann, bob):
    return [start("rps", ann, bob) for _ in range(3)]


@async_to_sync
async def together(*moves):
    asked = [errands.in_thread(move, is_move=True) for move in moves]
    return await asyncio.gather(*asked, return_exceptions=True)


def thrown_in():
    return set(Seat.objects.filter(turn=1).values_list("match", flat=True))


def test_one_that_fails_halfway_takes_no_other_with_it(matches, ann):
    def fail():
        with changing(matches[1]):
            throw(matches[1], ann, "rock")
            raise KeyError

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    answers = together(first, fail, last)
    assert [isinstance(answer, KeyError) for answer in answers] == [False, True, False]
    assert thrown_in() == {matches[0], matches[2]}


def test_more_than_one_batch_holds_are_all_done_in_order(monkeypatch):
    monkeypatch.setattr(errands, "LARGEST_BATCH", 2)
    assert together(*(partial(str, number) for number in range(11))) == list(map(str, range(11)))


@pytest.mark.sqlite
def test_they_share_one_commit(matches, ann, monkeypatch):
    commits, commit = [], DatabaseWrapper._commit
    monkeypatch.setattr(DatabaseWrapper, "_commit", lambda self: commits.append(commit(self)))
    together(*(partial(throw, match, ann, "rock") for match in matches))
    assert len(commits) == 1
    assert thrown_in() == set(matches)


@pytest.mark.sqlite
def test_none_is_accepted_if_the_commit_fails(matches, ann, monkeypatch):
    def fail(self):
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(DatabaseWrapper, "_commit", fail)
        answers = together(*(partial(throw, match, ann, "rock") for match in matches))
    assert {type(answer) for answer in answers} == {OperationalError}
    assert not thrown_in()


@pytest.mark.sqlite
def test_or_if_the_database_drops_the_transaction_under_a_later_one(matches, ann):
    def fill_the_disk():
        with transaction.atomic():
            connection.connection.rollback()  # What SQLite then does by itself.
            raise OperationalError("database or disk is full")

    first, _, last = (partial(throw, match, ann, "rock") for match in matches)
    assert {type(answer) for answer in together(first, fill_the_disk, last)} == {OperationalError}
    assert not thrown_in()
    together(first, last)
    assert thrown_in() == {matches[0], matches[2]}
