from games.live import ticker
from games.rps.models import Choice
from games.tables.table import Table
from tests.helpers import settle, start, status, throw


def test_a_broken_match_is_logged_and_holds_up_no_other(ann, monkeypatch, caplog, wait):
    broken = start("hearts", ann)
    wait(seconds=1)
    start("rps", ann)
    monkeypatch.setitem(Table(broken).rules.bots, "easy", lambda view, rng: 1 / 0)
    assert [ticker.tick() for _ in range(3)] == [0, 0, ticker.LONGEST_SLEEP]
    assert Choice.objects.count() == 1
    assert f"Match {broken} can't go on" in caplog.text


def test_nobody_times_out_because_the_server_was_down(ann, bob, wait):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    wait(hours=1)
    ticker.restart_clocks()
    wait(seconds=29)
    settle()
    assert status(match) == "playing"
    wait(seconds=1)
    settle()
    assert status(match) == "finished"
