import threading
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from games import workers
from games.engine.rules import Level
from games.live import ticker
from games.rps.models import Choice
from games.tables import clock
from games.tables.table import Table
from tests.helpers import settle, start, status, throw


def test_a_broken_match_is_logged_and_holds_up_no_other(ann, monkeypatch, caplog, wait):
    broken = start("hearts", ann)
    wait(seconds=1)
    start("rps", ann)
    monkeypatch.setattr(Table(broken).rules, "resolve", lambda *args: 1 / 0)
    thread = ticker.Ticker()
    assert [thread.step() for _ in range(3)] == [0, 0, 60]
    assert Choice.objects.count() == 1
    assert f"Match {broken} can't go on" in caplog.text


def test_nobody_times_out_because_the_server_was_down(ann, bob, wait):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    wait(hours=1)
    ticker.Ticker().step()
    wait(seconds=29)
    settle()
    assert status(match) == "playing"
    wait(seconds=1)
    settle()
    assert status(match) == "finished"


@pytest.mark.django_db(transaction=True)
def test_other_tables_go_on_while_an_expert_thinks(ann, monkeypatch, wait):
    may_answer, asked = threading.Event(), []

    def run(bot, view, rng, seconds):
        asked.append(may_answer.wait(10))
        return bot(view, rng)

    monkeypatch.setattr(workers.BOTS, "run", run)
    start("rps", ann, bot_level=Level.EXPERT)
    wait(seconds=1)
    quick = start("rps", ann, bot_level=Level.EASY)
    thread = ticker.Ticker()
    assert [thread.step() > 0 for _ in range(3)] == [False, False, True]
    assert Choice.objects.get().round.match_id == quick
    may_answer.set()
    thread.stop()
    thread.run()
    assert (asked, Choice.objects.count()) == ([True], 2)


@pytest.mark.parametrize("how", ["refuses", "hangs"])
def test_nor_because_the_database_was(ann, bob, wait, monkeypatch, how):
    match, thread = start("rps", ann, bob, clock=3), ticker.Ticker()
    throw(match, ann, "rock")
    thread.step()
    if how == "refuses":
        with monkeypatch.context() as patch:
            patch.setattr(clock, "next_due", Mock(side_effect=OperationalError))
            with pytest.raises(OperationalError):
                thread.step()
    wait(seconds=3 if how == "refuses" else 60)
    thread.step()
    assert status(match) == "playing"
    wait(seconds=3)
    thread.step()
    assert status(match) == "finished"


def test_a_week_of_downtime_makes_nobody_a_leaver(ann, wait):
    match = start("rps", ann)
    settle()
    wait(days=8)
    ticker.Ticker().step()
    assert status(match) == "playing"


def test_nor_because_another_table_held_the_server_up(ann, bob, wait, monkeypatch):
    match, thread = start("rps", ann, bob, clock=10), ticker.Ticker()
    throw(match, ann, "rock")
    start("rps", ann)
    with monkeypatch.context() as patch:
        patch.setattr(clock, "attend", lambda *args: wait(seconds=11))
        thread.step()
    while not thread.step():
        pass
    assert status(match) == "playing"
