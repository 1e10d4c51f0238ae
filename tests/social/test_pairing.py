import threading
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.services import deactivate
from games.engine.errors import Refused
from games.models import Match, Player
from games.registry import GAMES
from games.social import friends, pairing
from games.tables import lobby
from games.tables.changes import changing
from games.tables.presence import leave, mark_connected
from games.tables.table import Table
from games.transactions import lock, writing
from tests.helpers import at_once, open_table, settle, status


def pair(player, key="rps", **options):
    return pairing.pair(player, GAMES[key], GAMES[key].rules.options.read(options)).pk


def test_the_first_to_ask_opens_a_table_and_the_second_starts_a_rated_match(ann, bob, call):
    first, second = (call(each, "matches/quick/", {"game": "rps"}).json() for each in (ann, bob))
    assert (first["status"], first["source"], first["id"]) == ("open", "quick", second["id"])
    assert (second["status"], second["stakes"], second["clock"]) == ("playing", "rated", 30)


def test_the_oldest_table_that_suits_is_chosen(people, wait):
    tables = []
    for host in people[:2]:
        tables.append(open_table("hearts", host))
        wait(seconds=1)
    assert pair(people[2], "hearts") == tables[0]


@pytest.mark.parametrize(
    "settings",
    [
        {"private": True},
        {"casual": True},
        {"clock": 3600},
        {"checkable": True},
        {"options": {"variant": "draw"}},
        {"options": {"hands": 10}},
        {"invite": ["Cyd"], "seats": 4},
    ],
)
def test_a_table_with_other_settings_does_not_suit(ann, bob, settings):
    assert open_table("poker", ann, **settings) != pair(bob, "poker")


def test_people_and_bot_accounts_are_not_paired_with_each_other(ann):
    one, two = (Player.objects.create_user(name, is_bot=True) for name in ("Robot", "Android"))
    assert pair(one) != pair(ann) != pair(two)
    assert Match.objects.get(status="playing").has_player(one)


def test_asking_from_two_tabs_gives_one_seat(ann):
    assert pair(ann, "hearts") == pair(ann, "hearts")
    assert ann.seats.count() == 1


@pytest.mark.django_db(transaction=True)
def test_people_who_ask_at_the_same_moment_get_one_table_and_one_seat_each(people):
    tables = at_once(*(partial(pair, each, "poker") for each in [*people, *people]))
    assert len(set(tables)) == Match.objects.count() == 1
    assert len(Table(tables[0]).seats) == 4


@pytest.mark.parametrize("how", ["closed the tab", "fell silent"])
def test_nobody_is_paired_with_someone_who_has_gone(ann, bob, wait, how):
    gone = pair(ann)
    mark_connected(gone, ann, False) if how == "closed the tab" else wait(seconds=40)
    assert pair(bob) != gone
    wait(seconds=10)
    settle()
    assert status(gone) == "abandoned"


def test_someone_who_has_gone_gives_their_seat_up_to_the_next(people, wait):
    ann, bob, cyd, _ = people
    [match] = {pair(each, "hearts") for each in (ann, bob)}
    mark_connected(match, ann, False)
    wait(seconds=10)
    settle()
    assert pair(cyd, "hearts") == match
    assert [seat.player for seat in Table(match).seats] == [bob, cyd]
    assert not Table(match).match.reservations.exists()


@pytest.mark.parametrize("blocker_is_first", [True, False])
def test_blocked_people_are_never_paired_and_are_not_told_why(ann, bob, blocker_is_first):
    friends.block(ann, bob)
    first, second = (ann, bob) if blocker_is_first else (bob, ann)
    match = pair(first)
    assert pair(second) != match
    with pytest.raises(Refused, match=r"^This table is full\.$"):
        lobby.join(match, second)


def test_bots_are_offered_after_a_while_to_anyone_who_waits(ann, bob, client_of, wait):
    client_of(ann).post("/quick/hearts/standard/")
    match = pair(bob, "hearts")
    page = partial(client_of(bob).get, f"/matches/{match}/")
    assert "Looking for 2 more players" in page().text
    assert "primary later" in page().text
    wait(seconds=10)
    assert "primary later" not in page().text
    with pytest.raises(Refused, match="Only the host"):
        lobby.remove(match, ann, "Bob")
    lobby.fill_with_bots(match, bob)
    assert status(match) == "playing"


def test_cancelling_leads_home_and_closes_the_table(ann, client_of):
    match = pair(ann)
    assert client_of(ann).post(f"/matches/{match}/leave/", {"then_home": "on"}).url == "/"
    assert status(match) == "abandoned"


def test_a_seat_that_has_lapsed_goes_to_a_newcomer_who_is_ahead_of_the_ticker(people, wait):
    ann, bob, cyd, _ = people
    [match] = {pair(each, "hearts") for each in (ann, bob)}
    mark_connected(match, ann, False)
    wait(seconds=10)
    lobby.join(match, cyd)
    assert [(seat.position, seat.player) for seat in Table(match).seats] == [(0, bob), (1, cyd)]


def test_a_blocked_player_is_not_offered_a_table_that_would_turn_them_away(people, client_of):
    ann, bob, cyd, _ = people
    friends.block(ann, bob)
    quick, opened = pair(ann), open_table("hearts", ann)
    homes = [client_of(each).get("/").text for each in (bob, cyd)]
    assert [(quick in home, opened in home) for home in homes] == [(False, True), (True, True)]


def test_tables_whose_hosts_have_gone_cost_pairing_no_queries(people):
    ann, bob, cyd, _ = people
    counts = []
    for seeker in (bob, cyd):
        with CaptureQueriesContext(connection) as queries:
            match = pair(seeker)
        counts.append(len(queries))
        leave(match, seeker)
        for _ in range(3):
            mark_connected(open_table("rps", ann), ann, False)
    assert counts[0] == counts[1]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_pairing_does_not_deadlock_with_a_host_of_two_tables_who_is_deleted(ann, bob, monkeypatch):
    """Deleting locks the tables in the order of their ids, and pairing tries the oldest first."""
    newer, older = sorted(open_table("rps", ann) for _ in range(2))
    Match.objects.filter(pk=older).update(created_at=timezone.now() - timedelta(minutes=1))
    has_older, has_newer = threading.Event(), threading.Event()

    @contextmanager
    def changing_as_ann_goes(match_id):
        if match_id == older:
            at_once(partial(mark_connected, older, ann, False))  # So pairing passes it over.
        with changing(match_id) as table:
            has_older.set()
            assert has_newer.wait(20)
            yield table

    def delete_ann():
        assert has_older.wait(20)
        with writing():
            lock(newer)
            has_newer.set()
            deactivate(ann)

    monkeypatch.setattr(pairing, "changing", changing_as_ann_goes)
    match, _ = at_once(partial(pair, bob), delete_ann)
    assert [seat.player for seat in Table(match).seats] == [bob]


@pytest.mark.sqlite
def test_pairing_reads_only_open_tables_however_many_matches_the_site_has_had(ann):
    with CaptureQueriesContext(connection) as queries:
        pair(ann)
    searches = [
        each["sql"] for each in queries if '"games_match"."clock_is_default" AND' in each["sql"]
    ]
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in searches]
    assert ["INDEX match_open" in str(plan) for plan in plans] == [True, True]
