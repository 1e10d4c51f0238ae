import csv
import re

import pytest

from games.coaching import reviews
from games.rooms import hosting
from games.rooms.models import Hand
from games.tables.table import Table
from tests.api.conftest import check_against
from tests.helpers import win_rps
from tests.rooms.helpers import hand, open_room, play_hand, started_room


def listed(client, address):
    return re.findall(r'href="/(?:rooms|matches)/(\w+)/', client.get(address).text)


def test_a_room_is_one_row_among_the_matches(client_of, api_of, request, ann, bob):
    earlier = win_rps(ann, bob)
    room = request.getfixturevalue("evening")
    later = win_rps(ann, bob)
    for address in ("/history/", "/history/?player=", "/players/Ann/"):
        assert listed(client_of(ann), address) == [later, room, earlier]
    assert [each["id"] for each in api_of(ann).get("matches/")["results"]] == [later, earlier]
    rooms = api_of(ann).get("rooms/history/")
    check_against("PastRoomPage", rooms)
    assert [each["id"] for each in rooms["results"]] == [room]


def test_pages_of_rooms_and_matches_lose_and_repeat_nothing(client_of, ann, bob, monkeypatch):
    monkeypatch.setattr("games.shortcuts.PAGE_SIZE", 2)
    made = []
    for kind in "rmmmrrmmr":
        made.insert(0, win_rps(ann, bob) if kind == "m" else started_room(ann, bob))
        if kind == "r":
            hosting.close(made[0], ann)
            play_hand(made[0])
    client = client_of(ann)
    assert [each for n in range(1, 6) for each in listed(client, f"/history/?page={n}")] == made


def test_a_private_room_is_listed_only_for_its_players_and_staff(
    client_of, api_of, evening, tournament, people, reviewer
):
    for reader, rooms in {
        None: [tournament],
        people[3]: [tournament],
        people[2]: [tournament, evening],
        reviewer: [tournament, evening],
    }.items():
        client = client_of(reader)
        for address in ("/history/?player=", "/history/?player=Ann", "/players/Ann/"):
            assert listed(client, address) == rooms
        assert re.findall(r"/rooms/(\w+)/", client.get("/history.csv?player=").text) == rooms
        assert [each["id"] for each in api_of(reader).get("rooms/history/")["results"]] == rooms
        assert api_of(reader).get("matches/")["results"] == []


def test_the_filters_apply_to_rooms(client_of, api_of, evening, tournament, ann):
    client, api, both = client_of(ann), api_of(ann), [tournament, evening]
    for query, rooms in {
        "player=Ann&result=won": both,
        "player=Ann&result=lost": [],
        "player=Cyd&result=lost": both,
        "player=Cyd&result=tied": [],
        "player=Ann&opponent=Cyd": both,
        "player=Ann&opponent=Dee": [],
        "player=Dee": [],
        "game=poker&variant=holdem": both,
        "variant=draw": [],
        "game=hearts": [],
        "since=2000-01-01": both,
        "until=2000-01-01": [],
    }.items():
        assert listed(client, f"/history/?{query}") == rooms, query
        assert [each["id"] for each in api.get(f"rooms/history/?{query}")["results"]] == rooms


def test_the_download_gives_a_rooms_nets_as_its_scores(client_of, evening, bob):
    [row] = csv.DictReader(client_of(bob).get("/history.csv").text.splitlines())
    assert [row[key] for key in ("game", "status", "players", "result", "score")] == [
        *("Poker", "closed", "Ann: 2040; Cyd: -20; Bob: -2020", "lost", "-2020")
    ]


def test_a_room_that_nobody_closed_is_in_history_once_it_has_a_hand(client, client_of, ann, bob):
    hosting.close(open_room(ann), ann)
    room = started_room(ann, bob, private=False)
    assert listed(client_of(ann), "/history/") == []
    play_hand(room)
    assert (listed(client_of(ann), "/history/"), listed(client, "/history/")) == ([room], [])


def test_a_replay_leads_to_the_ledger_and_to_the_hands_on_either_side(client_of, evening, ann):
    first, second, third = Hand.objects.values_list("match", flat=True)
    for match, near in {first: [second], second: [first, third], third: [second]}.items():
        page = client_of(ann).get(f"/matches/{match}/replay/").text
        assert re.findall(r'rel="(?:prev|next)" href="/matches/(\w+)/replay/"', page) == near
        assert f"/rooms/{evening}/ledger/" in page
    assert "Hand 3, step 0" in page


def test_a_hand_has_the_rooms_number_all_through_its_replay_and_its_review(client_of, evening, ann):
    third = Hand.objects.get(number=3).match_id
    reviews.ask(reviews.coached_seat(third, ann))
    list(reviews.work())
    for route in ("replay", "coach"):
        page = client_of(ann).get(f"/matches/{third}/{route}/").text
        assert set(re.findall(r"\b[Hh]and (\d+)", page)) == {"3"}


@pytest.mark.parametrize("reader", ["Ann", "Bob", "Dee", "Root"])
def test_a_replay_shows_only_the_readers_own_folded_cards(client_of, people, root, reader):
    ann, bob = people[:2]
    room = started_room(ann, bob)
    match = hand(room).match.pk
    play_hand(room)
    table, client = Table(match), client_of(next(p for p in (*people, root) if p.name == reader))
    own = {
        str(card)
        for seat, player in zip(table.seats, table.state.players, strict=True)
        for card in player.cards
        if seat.name == reader
    }
    for seat in ("all", 0, 1):
        page = client.get(f"/matches/{match}/replay/?seat={seat}&step=-1").text
        assert set(re.findall(r'deck[^"#]*#(\w\w)"', page)) == own
    assert 'rel="next"' not in page
    assert client.get(f"/matches/{match}/replay/?cards=open").status_code == 403
    assert client.get(f"/matches/{hand(room).match.pk}/replay/").status_code == 404
