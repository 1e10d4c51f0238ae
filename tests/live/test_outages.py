"""An outage gives back the time that it took, and no more."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.live.ticker import Ticker
from games.tables import clock, outages
from games.tables.rematches import rematch
from tests.helpers import seat, settle, start, status, throw, win_rps

DAY = 24 * 60 * 60


def seconds_left(match, player):
    return (seat(match, player).due_at - timezone.now()).total_seconds()


@pytest.fixture
def server(db, wait):
    """The ticker of a server that is running."""
    ticker = Ticker()
    ticker.step()
    return ticker


@pytest.fixture
def stay_up(wait):
    def stay_up(**duration):
        wait(**duration)
        outages.record_heartbeat()

    return stay_up


def test_a_five_second_restart_leaves_a_slow_clock_its_last_hour(server, ann, bob, stay_up, wait):
    match = start("rps", ann, bob, clock=DAY)
    stay_up(hours=23)
    wait(seconds=5)
    Ticker().step()
    assert seconds_left(match, ann) == 3600


@pytest.mark.parametrize(("used", "left"), [(0, 30), (12, 18), (27, 10)])
def test_a_live_clock_goes_on_where_it_stopped_with_at_least_ten_seconds(
    server, ann, bob, stay_up, wait, used, left
):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    stay_up(seconds=used)
    wait(hours=1)
    Ticker().step()
    wait(seconds=left - 1)
    settle()
    assert status(match) == "playing"
    wait(seconds=1)
    settle()
    assert status(match) == "finished"


def test_a_restart_quicker_than_a_stall_is_an_outage_too(server, ann, bob, stay_up, wait):
    match = start("rps", ann, bob)
    stay_up(seconds=29)
    restarted = Ticker()
    for _ in range(3):
        wait(seconds=1.5)
        restarted.step()
    assert (status(match), seconds_left(match, ann)) == ("playing", 10)


def test_a_server_that_starts_beside_a_running_one_changes_no_clock(
    server, ann, bob, stay_up, wait
):
    match, second = start("rps", ann, bob), Ticker()
    stay_up(seconds=22)
    for _ in range(7):
        second.step()
        wait(seconds=1)
        server.step()
    assert seconds_left(match, ann) == 1
    wait(seconds=1)
    second.step()
    assert status(match) == "abandoned"


def test_a_server_that_stalls_beside_a_running_one_changes_no_clock(server, ann, bob, stay_up):
    match = start("rps", ann, bob)
    stay_up(seconds=25)
    server.step()
    assert seconds_left(match, ann) == 5


def test_time_is_given_back_once_though_the_server_dies_while_giving_it(
    server, ann, bob, stay_up, wait
):
    match = start("rps", ann, bob, clock=DAY)
    stay_up(hours=23)
    wait(hours=2)
    outages.give_time_back(match, outages.last_heartbeat())
    wait(minutes=10)
    Ticker().step()
    assert seconds_left(match, ann) == 3600


def test_a_turn_that_began_after_the_outage_gains_no_more_than_its_clock(server, ann, bob, wait):
    wait(hours=1)
    match = start("rps", ann, bob)
    Ticker().step()
    assert seconds_left(match, ann) == 30


@pytest.mark.parametrize("how", ["refuses", "hangs"])
def test_nobody_times_out_because_the_database_was_down(server, ann, bob, wait, monkeypatch, how):
    match = start("rps", ann, bob, clock=3)
    throw(match, ann, "rock")
    if how == "refuses":
        with monkeypatch.context() as patch:
            wait(seconds=1)
            patch.setattr(outages, "last_heartbeat", Mock(side_effect=OperationalError))
            with pytest.raises(OperationalError):
                server.step()
    wait(seconds=2 if how == "refuses" else 60)
    server.step()
    wait(seconds=2)
    server.step()
    assert status(match) == "playing"
    assert 8 <= seconds_left(match, bob) <= 10


def test_nobody_times_out_because_another_table_held_the_server_up(
    server, ann, bob, wait, monkeypatch
):
    match = start("rps", ann, bob, clock=10)
    throw(match, ann, "rock")
    start("rps", ann)
    with monkeypatch.context() as patch:
        patch.setattr(clock, "attend", lambda *args: wait(seconds=11))
        server.step()
    while not server.step():
        pass
    assert status(match) == "playing"


def test_downtime_does_not_count_towards_the_seven_idle_days(server, ann, stay_up, wait):
    match = start("rps", ann)
    settle()
    stay_up(days=6)
    wait(days=8)
    Ticker().step()
    assert seat(match, ann).match.due_at - timezone.now() == timedelta(days=1)


def test_an_offer_of_a_rematch_outlasts_an_outage(server, ann, bob, wait):
    offer = rematch(win_rps(ann, bob), ann)
    wait(minutes=5)
    Ticker().step()
    assert status(offer.pk) == "open"


def test_a_site_with_no_heartbeat_yet_starts_its_clocks_again(ann, bob, wait):
    match = start("rps", ann, bob)
    wait(hours=1)
    Ticker().step()
    assert seconds_left(match, ann) == 30
