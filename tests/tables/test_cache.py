"""A table that is kept in memory must never differ from the one in the database."""

from itertools import count

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games import pipeline
from games.engine.rules import Level
from games.live.audience import audience_of
from games.models import Player, Seat
from games.registry import GAMES
from games.rps.models import Choice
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


def elsewhere(change, *args):
    """As another server would make it, so that this one's cache hears nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "keep", lambda table: None)
        patch.setattr(cache, "find", lambda match_id: None)
        change(*args)


def make_moves(match, most):
    made = count()
    play_on(match, lambda table: next(made) == most)


@pytest.mark.parametrize(
    ("game", "options", "at_a_time"),
    [("hearts", {}, 5), ("poker", {"hands": 10}, 1), ("rps", {"wins": 3}, 1)],
)
def test_a_table_catches_up_with_another_servers_moves_and_rounds(
    ann, bob, game, options, at_a_time
):
    match = start(game, ann, bob, options=options, bot_level=Level.EASY)
    while Table(match).match.round_count < 3 - (game == "hearts"):
        elsewhere(make_moves, match, at_a_time)
        assert cache.find(match) is not None
        assert is_as_stored(match)
    make_moves(match, 2)
    assert is_as_stored(match)


def test_a_table_catches_up_with_its_end_and_then_leaves_the_cache(ann, bob):
    match = start("rps", ann, bob, options={"wins": 1})
    elsewhere(throw, match, ann, "rock")
    elsewhere(throw, match, bob, "paper")
    assert contents(cache.find(match)) == contents(Table(match))
    assert Table(match).match.is_finished
    assert cache.find(match) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda match: make_moves(match, 4),
        lambda match: Player.objects.filter(name="Bob").update(login_epoch=1),
        lambda match: Seat.objects.filter(position=0).update(player=Player.objects.last()),
        lambda match: Choice.objects.all().delete(),
    ],
    ids=["two rounds", "a player", "a seat's holder", "a missing fact"],
)
def test_a_table_that_cannot_catch_up_is_read_afresh(ann, bob, change):
    match = start("rps", ann, bob, options={"wins": 3})
    elsewhere(throw, match, ann, "rock")
    elsewhere(change, match)
    assert cache.find_changed([match]) == {}
    assert is_as_stored(match)


def test_catching_up_with_a_move_that_is_rolled_back_leaves_no_trace(ann, bob):
    match = start("rps", ann, bob)
    with transaction.atomic():
        move(match, ann)
        assert cache.find(match).seats[0].turn == 1
        transaction.set_rollback(True)
    elsewhere(move, match, bob)
    assert is_as_stored(match)


@pytest.mark.postgresql
@pytest.mark.parametrize("before", [0, 1, 2], ids=["the match", "its seats", "its facts"])
def test_a_move_in_the_middle_of_catching_up_is_seen_whole_or_not_at_all(
    ann, bob, monkeypatch, before
):
    match, read = start("rps", ann, bob), pipeline.read
    elsewhere(throw, match, ann, "rock")
    moments = [contents(Table(match))]

    def interrupted(queries):
        first = read(queries[:before])
        elsewhere(throw, match, bob, "paper")
        return first + read(queries[before:])

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "read", interrupted)
        found = cache.find_changed([match])
    moments.append(contents(Table(match)))
    assert list(map(contents, found.values())) == [[moments[1]], [], [moments[0]]][before]


def test_a_broken_match_keeps_no_other_from_catching_up(ann, bob, monkeypatch):
    matches = [start(game, ann, bob) for game in ("hearts", "rps")]
    for match in matches:
        elsewhere(move, match, ann)
    monkeypatch.setattr(GAMES["hearts"].rules, "apply", lambda *args: 1 / 0)
    assert list(cache.find_changed(matches)) == matches[1:]


@pytest.mark.postgresql
def test_the_sockets_of_many_tables_catch_up_in_one_round_trip(ann, bob):
    matches = [start(game, ann, bob) for game in ("hearts", "rps", "rps")]
    for match in matches:
        elsewhere(move, match, ann)
    readings = [audience_of(match).next_reading() for match in matches]
    with CaptureQueriesContext(connection) as queries:
        assert [each.table().seats[0].turn for each in readings] == [1, 1, 1]
    assert len(queries) == 1


def test_news_that_comes_after_a_roundup_has_begun_gets_another(ann, bob):
    audiences = [audience_of(start("rps", ann, bob)) for _ in range(2)]
    first, second = (each.next_reading() for each in audiences)
    assert audiences[1].next_reading() is second
    first.table()
    elsewhere(move, second.table().match.pk, ann)
    assert audiences[1].next_reading().table().seats[0].turn == 1
