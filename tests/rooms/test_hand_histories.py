import re
import tomllib

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pokerkit import HandHistory

from games.records import bulk
from games.rooms import hosting, services
from games.rooms.evening import Evening
from games.rooms.records.hand_histories import room_records
from tests.poker.histories import replayed
from tests.rooms.helpers import hand, member, open_room, play_hand, shove, started_room

pytestmark = pytest.mark.filterwarnings("ignore:The field .time_zone_abbreviation")

FILES = ["hands.txt", "hands.phhs"]


def fetch(api, room, file="hands.txt"):
    response = api.call("GET", f"rooms/{room}/{file}")
    assert response.status_code == 200, response.text
    return response.text


def read(text):
    return list(HandHistory.from_pokerstars(text, error_status=True))


def play(room, hands):
    for _ in range(hands):
        play_hand(room)


def test_an_evening_is_one_cash_table_whose_seats_stay_put(api_of, ann, bob, cyd):
    room = started_room(ann, bob, cyd)
    seats = {each.name: member(room, each).seat + 1 for each in (ann, bob, cyd)}
    play(room, 1)
    services.sit_out(room, bob)
    play(room, 3)
    text = fetch(api_of(cyd), room)
    assert "Tournament" not in text
    assert room not in text
    from_text = read(text)
    from_phh = list(HandHistory.loads_all(fetch(api_of(cyd), room, "hands.phhs")))
    assert [each.hand for each in from_phh] == [1, 2, 3, 4]
    assert len({each.hand for each in from_text}) == 4
    assert [len(each.seats) for each in from_text] == [3, 3, 2, 2]
    assert len({each.table for each in from_text}) == 1
    for histories in (from_text, from_phh):
        for each in histories:
            assert (each.seats, each.seat_count) == ([seats[name] for name in each.players], 9)
        last = dict(zip(histories[-1].players, replayed(histories[-1]), strict=True))
        assert last == {each.name: member(room, each).stack for each in (ann, cyd)}


def test_a_tournament_is_written_as_one_with_its_antes(api_of, ann, bob):
    room = started_room(ann, bob, kind="tournament", levels=[(10, 20, 5), (20, 40, 5)])
    play(room, 2)
    text = fetch(api_of(ann), room)
    ids = re.findall(r"Tournament #(\d+), 2000\+0 Hold'em No Limit - Level I \(10/20\)", text)
    assert (len(ids), len(set(ids))) == (2, 1)
    assert text.count("posts the ante 5") == 4
    for history in HandHistory.loads_all(fetch(api_of(ann), room, "hands.phhs")):
        assert (history.antes, replayed(history)) == ([5, 5], history.finishing_stacks)


def test_a_player_gets_their_own_hands_and_a_watcher_gets_no_hidden_card(api_of, people):
    ann, bob, cyd, dee = people
    room = started_room(ann, bob)
    play(room, 2)
    services.join(room, cyd)
    play(room, 4)
    assert hand(room).match.is_playing
    late = member(room, cyd).shares.filter(hand__number__lte=6).count()
    assert 0 < late <= 4
    for viewer, count, own in ((ann, 6, 6), (cyd, late, late), (dee, 6, 0)):
        text, phh = (fetch(api_of(viewer), room, file) for file in FILES)
        assert len(read(text)) == len(tomllib.loads(phh)) == count
        with_cards = re.findall(r"^(.*) \[\w\w \w\w\]", text, re.MULTILINE)
        assert with_cards == [f"Dealt to {viewer.name}"] * own
        assert len(re.findall(r"d dh p\d \w{4}", phh)) == own


@pytest.mark.parametrize("name", ["room-hands-text", "room-hands-phh"])
def test_a_login_gets_the_same_file_as_a_token(api_of, client_of, ann, bob, name):
    room = started_room(ann, bob)
    play_hand(room, shove)
    path = reverse(name, args=[room])
    by_login = client_of(ann).get(path, headers={"Accept": "text/plain"})
    assert by_login.text == api_of(ann).client.get(path).text != ""
    assert by_login["Content-Disposition"].startswith(f'attachment; filename="cardsite-room-{room}')
    assert "no-store" in by_login["Cache-Control"]


@pytest.mark.parametrize(("private", "status"), [(True, 401), (False, 200)])
def test_a_visitor_gets_only_a_public_room_that_has_closed(api_of, ann, bob, private, status):
    room = started_room(ann, bob, private=private)
    assert api_of(None).call("GET", f"rooms/{room}/hands.txt").status_code == 401
    hosting.close(room, ann)
    play_hand(room)
    response = api_of(None).call("GET", f"rooms/{room}/hands.txt")
    assert response.status_code == status
    assert ("PokerStars" in response.text, "Dealt to" in response.text) == (not private, False)


@pytest.mark.parametrize("file", FILES)
def test_another_variant_is_refused_and_a_new_room_has_no_hands(api_of, ann, file):
    refusal = api_of(ann).get(f"rooms/{open_room(ann, variant='draw')}/{file}", 404)
    assert refusal["detail"].startswith("Only Hold'em has hand histories.")
    assert fetch(api_of(ann), open_room(ann), file) == ""


def test_more_hands_take_no_more_queries_until_a_batch_is_full(ann, bob, monkeypatch):
    def read_all():
        found = Evening(room).room
        with CaptureQueriesContext(connection) as queries:
            return list(room_records(found, ann)), len(queries)

    room = started_room(ann, bob)
    play(room, 1)
    _, for_one = read_all()
    play(room, 4)
    records, for_five = read_all()
    assert (len(records), for_five) == (5, for_one)
    monkeypatch.setattr(bulk, "BATCH", 2)
    assert read_all()[0] == records
