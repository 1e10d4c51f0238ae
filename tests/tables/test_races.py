"""Things done at the same moment, by real threads with connections of their own."""

import threading
from contextlib import nullcontext, suppress
from functools import partial

import pytest
from django.db import DatabaseError

from games import transactions
from games.hearts.models import Pass, PlayedCard
from games.models import Record
from games.records.audit import audit
from games.rps.models import Choice, Reveal
from games.rps.state import Sign, Throw
from games.tables import clock, lobby
from games.tables.errors import StaleTurn, TableFull
from games.tables.play import play
from games.tables.rematches import rematch
from games.tables.table import Table
from tests.helpers import at_once, first_move, open_table, seat, start, throw, win_rps

pytestmark = pytest.mark.django_db(transaction=True)
ROCK = Throw(Sign.ROCK)
TRIES = range(8)


@pytest.fixture(autouse=True, params=["queued", "database lock alone"])
def _locks(request, monkeypatch):
    """Also runs each test without the writers' queue, which another process wouldn't be in."""
    if request.param != "queued":
        monkeypatch.setattr(transactions, "_writer", nullcontext())


def kinds(results):
    return {type(result) for result in results}


def test_two_throws_at_once_both_count_and_are_revealed_once(ann, bob):
    for _ in TRIES:
        match = start("rps", ann, bob)
        assert at_once(*(partial(play, match, each, 0, ROCK) for each in (ann, bob))) == [None] * 2
        assert Reveal.objects.filter(round__match=match).count() == 1
        assert Table(match).state.number == 2


def test_four_passes_at_once_all_count(people):
    for _ in TRIES:
        match = start("hearts", *people)
        passes = [partial(play, match, each, 0, first_move(match, each)) for each in people]
        assert at_once(*passes) == [None] * 4
        assert Pass.objects.filter(round__match=match).count() == 4
        assert [len(hand) for hand in Table(match).state.hands] == [13] * 4
        assert len(Table(match).waiting) == 1


def test_a_throw_sent_twice_at_once_counts_once(ann, bob):
    for _ in TRIES:
        match = start("rps", ann, bob)
        throw(match, bob, "rock")
        assert kinds(at_once(*[partial(play, match, ann, 0, ROCK)] * 2)) == {type(None), StaleTurn}
        assert Choice.objects.filter(round__match=match, seat__player=ann).count() == 1


def test_a_card_that_races_its_clock_is_played_by_only_one_of_them(ann, bob, wait):
    for _ in TRIES:
        match = start("hearts", ann, bob, options={"rules": "simple"})
        card = first_move(match, ann)
        wait(seconds=30)
        refusal, _ = at_once(partial(play, match, ann, 0, card), partial(clock.attend, match))
        [row] = PlayedCard.objects.filter(round__match=match)
        assert (row.made_by, seat(match, ann).timeouts) == (
            ("clock", 1) if refusal else ("player", 0)
        )


def test_a_throw_that_races_its_clock_either_counts_or_forfeits(ann, bob, wait):
    for _ in TRIES:
        match = start("rps", ann, bob)
        throw(match, bob, "rock")
        wait(seconds=30)
        refusal, _ = at_once(partial(play, match, ann, 0, ROCK), partial(clock.attend, match))
        table = Table(match)
        expected = ("finished", 0) if refusal else ("playing", 1)
        assert (table.match.status, len(table.state.played)) == expected


def test_two_tickers_make_a_bots_move_once(ann):
    for _ in TRIES:
        match = start("rps", ann)
        at_once(*[partial(clock.attend, match)] * 2)
        assert Choice.objects.filter(round__match=match).count() == 1


def test_joining_from_two_tabs_at_once_takes_one_seat(ann, bob):
    for _ in TRIES:
        match = open_table("hearts", ann)
        assert at_once(*[partial(lobby.join, match, bob)] * 2) == [None] * 2
        assert [each.name for each in Table(match).seats] == ["Ann", "Bob"]


def test_only_one_of_two_people_gets_the_last_seat(ann, bob, cyd):
    for _ in TRIES:
        match = open_table("rps", ann)
        results = at_once(*(partial(lobby.join, match, each) for each in (bob, cyd)))
        assert kinds(results) == {type(None), TableFull}
        assert Table(match).seats[1].player == (bob, cyd)[results.index(None)]


def test_two_rematch_clicks_at_once_make_one_match(ann, bob):
    for _ in TRIES:
        match = win_rps(ann, bob)
        first, second = at_once(*(partial(rematch, match, each) for each in (ann, bob)))
        assert first == second
        table = Table(first.pk)
        assert (table.match.status, table.state.score) == ("playing", (0, 0))


@pytest.mark.postgresql
def test_a_server_that_falls_silent_with_a_lock_loses_it(ann, bob, monkeypatch):
    monkeypatch.setattr(transactions, "LONGEST_SILENCE", "1s")
    match, is_locked, has_moved = start("rps", ann, bob), threading.Event(), threading.Event()

    def fall_silent():
        with suppress(DatabaseError), transactions.writing():
            transactions.lock(match)
            is_locked.set()
            found.append(has_moved.wait(20))

    def move():
        is_locked.wait()
        play(match, ann, 0, ROCK)
        has_moved.set()

    found = []
    at_once(fall_silent, move)
    assert found == [True]


def test_a_crowd_of_matches_that_end_together_are_all_counted(people):
    matches = [start("rps", people[0], other, options={"wins": 1}) for other in people[1:] * 2]
    for match in matches:
        throw(match, Table(match).seats[1].player, "scissors")
    at_once(*(partial(play, match, people[0], 0, ROCK) for match in matches))
    assert (Record.objects.get(player=people[0]).won, list(audit())) == (6, [])
