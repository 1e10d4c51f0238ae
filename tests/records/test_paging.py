"""Long lists are paged by a cursor, and by number as before."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Match, Seat
from games.records import landmarks
from games.rooms import hosting
from games.rooms.models import Room
from games.tables import lobby
from tests.helpers import open_table, win_rps
from tests.rooms.helpers import play_hand, started_room

LISTS = [
    "/history/?player=",
    "/history/?player=Ann&opponent=Bob&since=2020-01-01&until=2100-01-01",
    "/api/v1/matches/?game=rps",
    "/api/v1/matches/?player=Bob",
    "/api/v1/matches/?status=finished",
    "/admin/games/match/?game=rps",
    "/admin/games/match/?q=Ann",
]
EVER_OLDER, WITH_TIES, ALL_TIED = range(9), [0, 1, 1, 1, 1, 1, 2, 3, 3], [0] * 9


@pytest.fixture(autouse=True)
def _two_to_a_page(monkeypatch):
    monkeypatch.setattr("games.shortcuts.PAGE_SIZE", 2)
    monkeypatch.setattr("games.records.paging.NEARBY", 3)


@pytest.fixture
def played(ann, bob):
    def play(ages=EVER_OLDER):
        now, made = timezone.now(), [win_rps(ann, bob, private=True) for _ in ages]
        for match, age in zip(made, ages, strict=True):
            at = now - timedelta(hours=age)
            Match.objects.filter(pk=match).update(created_at=at, finished_at=at)
            Seat.objects.filter(match=match).update(opened_at=at, finished_at=at)
        return made

    return play


def read(client, address):
    """A page's ids, and the addresses of the pages before and after it."""
    response = client.get(address)
    assert response.status_code == 200
    if "/api/" in address:
        page = response.json()
        return [each["id"] for each in page["results"]], page["previous"], page["next"]
    ids = re.findall(r'href="(?:/matches|/rooms|/admin/games/match)/(\w{14})/', response.text)
    links = {word: link for link, word in re.findall(r'href="(\?[^"]+)">(\w+)<', response.text)}
    path = address.partition("?")[0]
    return ids, *(word in links and path + unescape(links[word]) for word in ("Previous", "Next"))


def walk(client, address):
    """The pages by their Next links. The Previous links must lead back through the same."""
    pages = []
    while address:
        ids, earlier, address = read(client, address)
        pages.append(ids)
    for page in reversed(pages[:-1]):
        ids, earlier, _ = read(client, earlier)
        assert ids == page
    assert not earlier
    return pages


def newest_first(made, ages):
    return sorted(sorted(made, reverse=True), key=lambda each: ages[made.index(each)])


@pytest.mark.parametrize("ages", [EVER_OLDER, WITH_TIES, ALL_TIED], ids=["apart", "ties", "tied"])
def test_links_and_numbers_give_the_same_pages_with_every_match_once(client_of, root, played, ages):
    made, client = played(ages), client_of(root)
    for address in LISTS:
        pages, number = walk(client, address), "p" if "admin" in address else "page"
        assert [each for page in pages for each in page] == newest_first(made, ages), address
        third, earlier, later = read(client, f"{address}&{number}=3")
        assert [read(client, earlier)[0], third, read(client, later)[0]] == pages[1:4], address
        assert read(client, f"{address}&{number}=5")[0] == pages[4], address
        assert client.get(f"{address}&{number}=6").status_code in (302, 404), address


def test_links_go_through_rooms_among_the_matches(client_of, ann, bob):
    made = []
    for kind in "rmrrmmr":
        made.insert(0, win_rps(ann, bob) if kind == "m" else started_room(ann, bob))
        if kind == "r":
            hosting.close(made[0], ann)
            play_hand(made[0])
    client = client_of(ann)
    assert [each for page in walk(client, "/history/") for each in page] == made
    rooms = [each for page in walk(client, "/api/v1/rooms/history/") for each in page]
    assert rooms == [each for each in made if Room.objects.filter(pk=each).exists()]


@pytest.mark.parametrize("address", [LISTS[0], LISTS[2], LISTS[5]])
def test_the_next_page_skips_no_rows_and_is_not_moved_by_a_new_match(
    client_of, root, ann, bob, played, address
):
    made, client = played(range(5)), client_of(root)
    later = read(client, address)[2]
    assert not any(match in later for match in made)  # A private match's id is its invitation.
    win_rps(ann, bob)
    with CaptureQueriesContext(connection) as queries:
        assert read(client, later)[0] == made[2:4]
    assert not [each for each in queries if re.search("OFFSET|COUNT.*games_match", each["sql"])]


def test_a_number_that_was_changed_outranks_the_cursor(client_of, ann, played):
    made, client = played(range(5)), client_of(ann)
    later = read(client, "/api/v1/matches/")[2]
    assert read(client, later.replace("page=2", "page=3"))[0] == made[4:]
    assert read(client, later.replace("&page=2", ""))[0] == made[2:4]


@pytest.mark.parametrize("cursor", ["x", "2_1_0", "0_1_0", f"2_{'9' * 18}_0", "2_1_-100", "2_\0_0"])
def test_a_cursor_that_leads_nowhere_is_not_found(client_of, root, cursor):
    client, given = client_of(root), {"cursor": cursor}
    assert client.get("/history/", given).status_code == 404
    assert client.get("/api/v1/matches/", given).json()["code"] == "not_found"
    assert client.get("/admin/games/match/", given).url == "/admin/games/match/?e=1"


def test_the_admins_filters_and_search_start_again_from_the_first_page(client_of, root, played):
    played(range(3))
    client = client_of(root)
    listed = client.get(read(client, "/admin/games/match/")[2]).context["cl"]
    assert (listed.params, listed.get_query_string({"game": "rps"})) == ({}, "?game=rps")


def test_a_players_matches_are_in_the_order_of_opening_and_not_of_joining(client_of, ann, bob):
    first, second = open_table("rps", ann), open_table("rps", ann)
    for match in (second, first):
        lobby.join(match, bob)
    assert read(client_of(bob), "/api/v1/matches/?player=Bob")[0] == [second, first]


@pytest.fixture
def _every_page_is_deep(monkeypatch):
    monkeypatch.setattr(landmarks, "SPACING", 2)
    monkeypatch.setattr(landmarks, "SETTLED", timedelta(minutes=30))
    monkeypatch.setattr(landmarks, "_landmarks", {})


def by_number(client, address, number):
    return read(client, f"{address}&{'p' if 'admin' in address else 'page'}={number}")[0]


@pytest.mark.usefixtures("_every_page_is_deep")
@pytest.mark.parametrize("ages", [EVER_OLDER, WITH_TIES, ALL_TIED], ids=["apart", "ties", "tied"])
def test_landmarks_give_the_same_pages_as_links_while_new_matches_come(
    client_of, root, ann, bob, played, ages
):
    # An earlier test shows that the links give these rows in this order.
    rows, client = newest_first(played(ages), ages), client_of(root)
    for address in LISTS:
        pages = [by_number(client, address, number) for number in (2, 3, 4, 5)]
        assert pages == [rows[2:4], rows[4:6], rows[6:8], rows[8:]], address
    win_rps(ann, bob)
    for address in LISTS:
        pages = walk(client, address)
        for number in (5, 4, 3, 2, 2):
            assert by_number(client, address, number) == pages[number - 1], address


@pytest.mark.usefixtures("_every_page_is_deep")
@pytest.mark.parametrize("address", [LISTS[0], LISTS[2], LISTS[5]])
def test_a_number_near_a_landmark_skips_no_rows_until_the_landmark_is_old(
    client_of, root, played, wait, address
):
    made, client = played(range(12)), client_of(root)

    def longest_skip(number):
        with CaptureQueriesContext(connection) as queries:
            assert by_number(client, address, number) == made[2 * number - 2 : 2 * number]
        return max(map(int, re.findall(r"OFFSET (\d+)", str(list(queries)))), default=0)

    assert longest_skip(5) > 1
    wait(minutes=9)
    assert max(longest_skip(5), longest_skip(6), longest_skip(4)) <= 1
    wait(minutes=1)
    assert longest_skip(6) > 1


@pytest.mark.usefixtures("_every_page_is_deep")
def test_a_landmark_serves_only_its_own_reader_and_filters(client_of, ann, bob, cyd, played):
    played(range(1, 9))
    public = list(Match.objects.order_by("-created_at").values_list("pk", flat=True)[2:])
    Match.objects.filter(pk__in=public).update(private=False)
    assert by_number(client_of(ann), "/api/v1/matches/?", 3) == public[2:4]
    assert by_number(client_of(cyd), "/api/v1/matches/?", 3) == public[4:]
    assert client_of(ann).get("/api/v1/matches/?game=poker&page=3").status_code == 404


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("address", "index"),
    [
        ("/admin/games/match/?source__exact=daily", "match_by_source"),
        ("/admin/games/match/?source__exact=daily&status__exact=finished", "match_by_source"),
        ("/admin/games/match/?source__exact=daily&game=rps", "match_by_source"),
        ("/admin/games/match/?source__exact=lobby&status__exact=void", "match_by_status"),
        ("/history/?player=", "match_history"),
        ("/api/v1/matches/", "match_newest"),
    ],
)
def test_only_the_admins_filter_finds_matches_by_their_source(client_of, root, address, index):
    plans = []

    def explain(execute, sql, values, *args):
        if sql.startswith("SELECT") and '"listed_at" FROM "games_match"' in sql:
            plans.append(execute(f"EXPLAIN QUERY PLAN {sql}", values, *args).fetchall())
        return execute(sql, values, *args)

    with connection.execute_wrapper(explain):
        read(client_of(root), address)
    assert f"games_match USING INDEX {index}" in str(plans)
