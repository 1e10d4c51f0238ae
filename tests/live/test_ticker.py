import threading

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import workers
from games.engine.rules import Level
from games.live import ticker
from games.rps.models import Choice
from games.tables import cache, clock
from games.tables.table import Table
from tests.helpers import start, throw


def work_off(thread):
    while not thread.step():
        pass


def test_a_broken_match_is_logged_and_holds_up_no_other(ann, monkeypatch, caplog, wait):
    broken = start("hearts", ann)
    wait(seconds=1)
    start("rps", ann)
    monkeypatch.setattr(Table(broken).rules, "resolve", lambda *args: 1 / 0)
    work_off(ticker.Ticker())
    assert (Table(broken).match.due_at - timezone.now()).total_seconds() == 60
    assert Choice.objects.count() == 1
    assert f"Match {broken} can't go on" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_other_tables_go_on_while_an_expert_thinks(ann, monkeypatch, wait):
    has_begun, may_answer, asked = threading.Event(), threading.Event(), []

    def run(bot, view, rng, seconds):
        has_begun.set()
        asked.append(may_answer.wait(10))
        return bot(view, rng)

    monkeypatch.setattr(workers.BOTS, "run", run)
    start("rps", ann, bot_level=Level.EXPERT)
    wait(seconds=1)
    quick = start("rps", ann, bot_level=Level.EASY)
    thread = ticker.Ticker()
    work_off(thread)
    assert Choice.objects.get().round.match_id == quick
    assert has_begun.wait(10)
    may_answer.set()
    thread.stop()
    thread.run()
    assert (asked, Choice.objects.count()) == ([True], 2)


@pytest.mark.django_db(transaction=True)
def test_bots_that_are_due_together_share_a_commit(ann):
    thread = ticker.Ticker()
    thread.step()
    for _ in range(5):
        start("rps", ann, bot_level=Level.EASY)
    with CaptureQueriesContext(connection) as queries:
        thread.step()
    assert Choice.objects.count() == 5
    assert [each["sql"] for each in queries].count("COMMIT") == 1


@pytest.mark.django_db(transaction=True)
def test_a_change_that_fails_costs_the_others_of_its_batch_nothing(ann, monkeypatch, caplog):
    broken, *sound = (start("rps", ann, bot_level=Level.EASY) for _ in range(3))
    make_move = clock.make_move

    def fail_after_writing(table, *args):
        make_move(table, *args)
        assert table.match.pk != broken

    monkeypatch.setattr(clock, "make_move", fail_after_writing)
    work_off(ticker.Ticker())
    assert set(Choice.objects.values_list("round__match", flat=True)) == set(sound)
    assert caplog.text.count("can't go on") == 1


def test_a_ticker_works_off_more_than_a_batch_of_matches_that_it_never_heard_of(ann, monkeypatch):
    monkeypatch.setattr(ticker, "LARGEST_BATCH", 2)
    for _ in range(5):
        start("rps", ann, bot_level=Level.EASY)
    work_off(ticker.Ticker())
    assert Choice.objects.count() == 5


def test_a_ticker_wakes_for_a_table_that_it_has_heard_of_with_no_query(
    ann, settings, wait, django_assert_num_queries
):
    settings.CARDSITE_BOT_DELAY = 0.5
    thread = ticker.Ticker()
    thread.step()
    throw(start("rps", ann, bot_level=Level.EASY), ann, "rock")
    with django_assert_num_queries(0):
        assert thread.step() == 0.25
    wait(seconds=0.25)
    thread.step()
    assert Choice.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_table_stays_in_the_cache_while_its_expert_thinks(ann):
    match, asked = start("hearts", ann, bot_level=Level.EXPERT), []
    clock.attend(match, asked.append)
    assert len(asked) == 1
    assert cache.find(match).match.due_at > timezone.now()
