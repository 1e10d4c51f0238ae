"""A table that is kept in memory must never differ from the one in the database."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import Player
from games.tables import cache, clock
from games.tables.signals import news
from games.tables.table import Table
from tests.helpers import move, play_on, start, throw

pytestmark = pytest.mark.django_db(transaction=True)


def contents(table):
    rows = [table.match, *table.seats, *(seat.player for seat in table.people)]
    return table.state, [[getattr(row, f.attname) for f in row._meta.fields] for row in rows]


def is_as_stored(match):
    kept = contents(Table(match))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "find", lambda match_id: None)
        return kept == contents(Table(match))


def test_a_cached_table_equals_the_stored_one_at_every_move_and_costs_one_query(ann, bob):
    match, checks = start("poker", ann, bob, options={"hands": 10}, seats=3), []
    with CaptureQueriesContext(connection) as queries:
        assert Table(match).state
    assert len(queries) == 1
    play_on(match, lambda table: checks.append(is_as_stored(match)) or table.state.number > 3)
    assert set(checks) == {True}


def test_a_cached_table_gives_way_to_another_servers_change(ann, bob, monkeypatch):
    match = start("rps", ann, bob)
    monkeypatch.setattr(cache, "keep", lambda table: None)
    throw(match, ann, "rock")
    assert is_as_stored(match)


@pytest.mark.parametrize(
    "change",
    [
        lambda match: Player.objects.update(pace="slow"),
        lambda match: Player.objects.filter(name="Ann").update(name="Anna"),
        lambda match: clock.postpone(match, clock.SET_ASIDE),
    ],
)
def test_a_cached_table_gives_way_to_a_change_that_is_not_a_move(ann, change):
    match = start("rps", ann)
    change(match)
    assert is_as_stored(match)


def test_a_move_that_is_rolled_back_leaves_no_trace(ann, bob):
    match = start("rps", ann, bob)
    with transaction.atomic():
        move(match, ann)
        transaction.set_rollback(True)
    move(match, bob)
    assert is_as_stored(match)


@pytest.mark.parametrize("commits", [True, False])
def test_a_change_is_cached_and_announced_only_once_it_commits(ann, bob, commits, monkeypatch):
    match, cached, announced = start("rps", ann, bob), [], []

    def listen(topic, **kwargs):
        announced.append(topic)

    news.connect(listen)
    monkeypatch.setattr(cache, "keep", lambda table: cached.append(table.match.pk))
    with transaction.atomic():
        move(match, ann)
        assert cached == announced == []
        transaction.set_rollback(not commits)
    assert cached == announced == ([match] if commits else [])
