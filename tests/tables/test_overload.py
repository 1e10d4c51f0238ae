"""A site that has fallen behind opens no new tables, and lets no clock run out."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone

from games.daily import services as daily
from games.engine.rules import Level
from games.live.ticker import Ticker
from games.models import Match, Player
from games.models.sources import Source
from games.practice import forks
from games.practice.lessons import LESSONS
from games.registry import GAMES
from games.rooms import hosting
from games.rooms.services import join, open_room
from games.rooms.terms import Terms
from games.social.pairing import pair
from games.tables import delays, lobby, outages, overload
from games.tables.create import MatchSpec, Person, create_match
from games.tables.overload import Queue, SiteFull
from games.tables.rematches import rematch
from games.tables.signals import news
from games.tables.table import Table
from tests.helpers import (
    committing,
    create,
    open_table,
    seat,
    settle,
    start,
    status,
    throw,
    win_rps,
)

pytestmark = pytest.mark.usefixtures("db")
RPS = GAMES["rps"]


@pytest.fixture(autouse=True)
def _one_clock(monkeypatch, wait):
    """The monotonic clock goes by the site's, which the tests move."""
    stopped = SimpleNamespace(monotonic=lambda: timezone.now().timestamp())
    monkeypatch.setattr(delays, "time", stopped)
    monkeypatch.setattr(overload, "time", stopped)
    monkeypatch.setattr(overload, "FEWEST_TABLES", 2)


@pytest.fixture
def lag(wait):
    def lag(seconds, of=0.3, queue=Queue.MOVES):
        for _ in range(seconds):
            wait(seconds=1)
            overload.load.delays[queue].note(of)
            with committing():
                overload.load.review()

    return lag


@pytest.fixture
def busy(bob):
    return [start("rps", bob, clock=None) for _ in range(2)]


def fill():
    overload.load.hear("load 0 1")


@pytest.mark.parametrize("queue", Queue)
def test_a_site_is_full_while_a_queue_stays_slow_and_for_ten_seconds_more(busy, lag, queue, caplog):
    lag(8, of=overload.TOLERATED[queue], queue=queue)
    lag(4, of=2, queue=queue)
    assert not overload.load.is_full
    lag(3, of=2, queue=queue)
    lag(10, of=0)
    assert overload.load.is_full
    lag(1, of=0)
    assert not overload.load.is_full
    assert caplog.text.count(f"refuses new tables. These wait too long: {queue}.") == 1


def test_one_long_wait_does_not_fill_a_site(busy, lag):
    lag(1, of=20)
    lag(5, of=0)
    assert overload.load.last_full_at is None


def test_a_wait_counts_before_it_has_ended(busy, lag):
    with overload.load.delays[Queue.MOVES].waiting(on_purpose=1):
        lag(6, of=0)
        assert (overload.load.is_full, overload.load.longest_wait) == (True, 5)


def test_a_slow_machine_with_few_tables_in_use_is_never_full(ann, busy, lag, wait):
    wait(minutes=2)
    start("rps", ann)
    lag(20, of=5)
    assert overload.load.last_full_at is None


def test_the_ticker_notes_how_late_it_is(ann, wait):
    start("rps", ann, bot_level=Level.EASY)
    wait(seconds=2)
    Ticker().step()
    assert overload.load.delays[Queue.BOTS].longest() == 2


def test_a_server_tells_the_others_of_its_delays_and_of_nothing_else(busy, lag):
    other, told = overload.Load(), []

    def hear(topic, **kwargs):
        told.append(topic)
        other.hear(topic)

    news.connect(hear)
    lag(3, of=0.05)
    assert told == []
    lag(1, of=0.5)
    assert (other.longest_wait, other.is_full) == (0.5, False)
    lag(5, of=0.5)
    assert other.is_full


def test_a_full_site_refuses_every_kind_of_new_table(ann, bob):
    over = win_rps(ann, bob)
    fill()
    for ask in (
        lambda: open_table("hearts", ann, bots=3),
        lambda: open_table("rps", ann, invite=["Bob"]),
        lambda: pair(ann, RPS, RPS.rules.options()),
        lambda: rematch(over, ann),
        lambda: create("rps", [ann, "bot"], Source.PRACTICE),
        lambda: open_room(ann, Terms()),
    ):
        with pytest.raises(SiteFull):
            ask()
    assert Match.objects.count() == 1


def test_what_is_under_way_carries_on_at_a_full_site(ann, bob):
    waiting, practice = open_table("rps", ann), start("rps", ann, bot_level=Level.EASY)
    throw(practice, ann, "rock")
    room = open_room(ann, Terms()).pk
    fill()
    lobby.join(waiting, bob)
    join(room, bob)
    hosting.start(room, ann)
    create("rps", [ann, bob], Source.TOURNAMENT)
    daily.start(ann)
    forks.undo(practice, ann)
    playing = Match.objects.filter(status="playing").values_list("source", flat=True)
    assert sorted(playing) == ["daily", "lobby", "practice", "room", "tournament"]


@pytest.mark.parametrize(
    ("route", "body"),
    [("matches/", {"game": "rps"}), ("matches/quick/", {"game": "rps"}), ("rooms/", {})],
)
def test_the_api_says_when_to_try_again(ann, client_of, route, body, caplog):
    fill()
    response = client_of(ann).post(f"/api/v1/{route}", body, "application/json")
    assert (response.status_code, response["Retry-After"]) == (503, "30")
    assert response.json()["code"] == "site_full"
    assert "ERROR" not in caplog.text


def test_a_form_says_when_to_try_again_and_keeps_what_was_chosen(ann, client_of, caplog):
    fill()
    response = client_of(ann).post("/play/hearts/standard/", {"private": "on"})
    assert (response.status_code, response["Retry-After"]) == (503, "30")
    assert "The site is too busy to open a new table just now." in response.text
    assert response.context["form"]["private"].value() is True
    assert "ERROR" not in caplog.text


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["plain", "live"])
def test_a_button_says_when_to_try_again(ann, bob, client_of, headers):
    client, over = client_of(ann), win_rps(ann, bob)
    fill()
    for address in (
        reverse("quick", args=["hearts", "standard"]),
        reverse("lesson", args=[next(iter(LESSONS))]),
        f"/matches/{over}/rematch/",
    ):
        assert client.post(address, headers=headers)["Retry-After"] == "30", address
    assert "Retry-After" not in client.post(f"/matches/{over}/moves/", headers=headers)


def test_a_visitor_who_is_refused_stays_the_guest_that_they_became(client):
    fill()
    for _ in range(2):
        assert "too busy" in client.post("/play/hearts/standard/", {"against_bots": ""}).text
    assert Player.objects.count() == 1


def test_admins_see_that_the_site_is_full(root, client_of, wait):
    admin = client_of(root)
    assert "Has room" in admin.get("/admin/overview/").text
    overload.load.hear("load 1.5 1")
    assert "New tables are refused." in admin.get("/admin/overview/").text
    figures = admin.get("/api/v1/site/overview/").json()
    assert (figures["is_full"], figures["longest_wait_ms"]) == (True, 1500)
    wait(minutes=1)
    assert "Last full on" in admin.get("/admin/overview/").text


@pytest.mark.parametrize("game", ["rps", "hearts"])
def test_no_clock_runs_out_while_its_move_may_be_in_a_queue(ann, bob, wait, game):
    match = start(game, ann, bob, clock=30)
    wait(seconds=29)
    with overload.load.delays[Queue.MOVES].waiting():
        for _ in range(8):
            wait(seconds=1)
            settle()
        assert (status(match), seat(match, ann).turn) == ("playing", 0)
    wait(seconds=8)
    settle()
    assert (status(match), seat(match, ann).turn) == ("playing", 0)
    wait(seconds=1)
    settle()
    assert status(match) == "abandoned" or seat(match, ann).timeouts == 1


def test_a_wait_that_never_ends_stops_a_clock_for_only_a_minute(ann, bob, wait):
    match = start("rps", ann, bob, clock=30)
    with overload.load.delays[Queue.REQUESTS].waiting():
        wait(seconds=89)
        settle()
        assert status(match) == "playing"
        wait(seconds=1)
        settle()
    assert status(match) == "abandoned"


def test_a_wait_for_one_tables_lock_extends_clocks_but_fills_no_site(busy, lag):
    with overload.load.lock_waits.waiting():
        lag(10, of=0)
    assert overload.grace() == timedelta(seconds=20)
    assert (overload.load.is_full, overload.load.is_strained) == (False, False)


def test_a_clock_allows_for_a_queue_at_another_server(ann, bob, wait):
    match, ticker = start("rps", ann, bob, clock=30), Ticker()
    throw(match, bob, "rock")
    ticker.step()
    wait(seconds=31)
    outages.record_heartbeat()
    overload.load.hear("load 2.0 0")
    ticker.step()
    throw(match, ann, "paper")
    assert Table(match).seats[0].turn == 1


def test_a_time_bank_does_not_pay_for_our_queue(ann, bob, wait):
    spec = MatchSpec(game=RPS, options=RPS.rules.options(), source=Source.LOBBY, clock=30)
    match = create_match(spec, [Person(ann, time_bank=timedelta(seconds=20)), Person(bob)]).pk
    wait(seconds=36)
    overload.load.delays[Queue.MOVES].note(2)
    throw(match, ann, "rock")
    assert seat(match, ann).time_bank == timedelta(seconds=18)
