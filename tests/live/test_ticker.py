import threading

import pytest

from games import workers
from games.engine.rules import Level
from games.live import ticker
from games.rps.models import Choice
from games.tables.table import Table
from tests.helpers import start


def test_a_broken_match_is_logged_and_holds_up_no_other(ann, monkeypatch, caplog, wait):
    broken = start("hearts", ann)
    wait(seconds=1)
    start("rps", ann)
    monkeypatch.setattr(Table(broken).rules, "resolve", lambda *args: 1 / 0)
    thread = ticker.Ticker()
    assert [thread.step() for _ in range(3)] == [0, 0, 60]
    assert Choice.objects.count() == 1
    assert f"Match {broken} can't go on" in caplog.text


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
