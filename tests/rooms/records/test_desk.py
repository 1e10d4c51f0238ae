import re

import pytest

from games.engine.errors import Refused
from games.jobs.runner import run_due_jobs
from games.models import Report, Ruling
from games.moderation import rulings
from games.records.audit import audit
from games.rooms import chat, services
from games.rooms.evening import Evening
from games.rooms.models import Hand
from games.rooms.rulings import file_report
from tests.helpers import move, settle, win_rps
from tests.rooms.helpers import hand, open_room, play_hand, shove, started_room

ROOMS = "/admin/rooms/room/"


def found(client, address, **query):
    return re.findall(r"/(\w{14})/change/", client.get(address, query).text)


def test_rooms_are_found_by_what_the_desk_prints(client_of, reviewer, evening, people):
    other, client = open_room(people[3], kind="tournament", variant="draw"), client_of(reviewer)
    file_report(evening, people[0], "Rude")
    assert ROOMS in client.get("/admin/").text
    for term, rooms in {
        "": [other, evening],
        "cyd": [evening],
        f"https://example.org/rooms/{other}/": [other],
        Hand.objects.first().match_id: [evening],
        f"Report {Report.objects.get().pk}": [evening],
        "Tournament": [other],
        "closed": [evening],
        "draw": [other],
        "nobody": [],
    }.items():
        assert found(client, ROOMS, q=term) == rooms, term
    assert found(client, ROOMS, status__exact="open") == [other]


def test_the_list_of_matches_leaves_hands_out_unless_asked(client_of, reviewer, evening, ann, bob):
    match, client, matches = win_rps(ann, bob), client_of(reviewer), "/admin/games/match/"
    hands = list(Hand.objects.order_by("-number").values_list("match", flat=True))
    assert found(client, matches) == found(client, matches, q="Ann") == [match]
    assert found(client, matches, source__exact="room") == hands
    assert found(client, matches, source__exact="room", q="Ann") == hands
    assert found(client, matches, q=hands[0]) == hands[:1]
    assert f"{ROOMS}{evening}/" in client.get(f"{matches}{hands[0]}/change/").text


def test_a_rooms_page_has_its_ledger_transfers_and_hands(client_of, reviewer, evening):
    page = client_of(reviewer).get(f"{ROOMS}{evening}/change/").text
    for words in ("+2,040", "Rebuy or top-up", "\N{MINUS SIGN}1,980", "3,960", "Hand 3"):
        assert words in page
    assert "Close this room" not in page


def test_hidden_cards_stay_off_the_desk_until_the_room_has_closed(client_of, reviewer, ann, bob):
    room, client = started_room(ann, bob), client_of(reviewer)
    first = hand(room).match.pk
    play_hand(room)
    for match in (first, hand(room).match.pk):
        assert not client.get(f"/admin/games/match/{match}/change/").context["with_secrets"]
    assert "In play" in client.get(f"{ROOMS}{room}/change/").text
    client.post(f"{ROOMS}{room}/rule/close/", {"reason": "Collusion"})
    assert client.get(f"/matches/{first}/replay/?cards=open").status_code == 200


def test_closing_a_room_calls_its_hand_off_and_is_logged(client_of, reviewer, ann, bob):
    room, client = started_room(ann, bob), client_of(reviewer)
    table = hand(room)
    move(table.match.pk, table.waiting[0].player, shove(table.view(table.waiting[0])))
    for _ in range(2):
        answer = client.post(f"{ROOMS}{room}/rule/close/", {"reason": "<b>Bad</b>"}, follow=True)
    assert "This room has closed." in answer.text
    run_due_jobs()
    after = Evening(room)
    assert (after.room.status, [each.stack for each in after.members]) == ("closed", [2000, 2000])
    ruling = Ruling.objects.get(kind="close")
    assert (ruling.subject, ruling.made_by) == (after.room, reviewer)
    for address in ("/admin/games/ruling/", f"/admin/games/ruling/{ruling.pk}/change/"):
        assert room in client.get(address).text
    assert "&lt;b&gt;Bad" in client_of(ann).get(f"/rooms/{room}/ledger/").text
    assert "called off" in client_of(ann).get(f"/rooms/{room}/hands/").text
    assert client_of(ann).get(f"/matches/{table.match.pk}/replay/").status_code == 200
    assert list(audit()) == []


def test_the_chat_is_shown_only_with_a_report(client_of, reviewer, ann, bob, cyd):
    room, desk = started_room(ann, bob), client_of(reviewer)
    services.join(room, cyd)  # Too late for this hand, but she can read the chat.
    chat.say(room, bob, "<i>Rude</i> words")
    assert "Rude" not in desk.get(f"{ROOMS}{room}/change/").text
    assert client_of(cyd).post(f"/rooms/{room}/report/", {"reason": "Bob"}).status_code == 302
    report = f"/admin/games/report/{Report.objects.get().pk}/change/"
    for address in (f"{ROOMS}{room}/change/", report):
        assert "&lt;i&gt;Rude" in desk.get(address).text
    play_hand(room)
    assert "already reported" in client_of(cyd).post(f"/rooms/{room}/report/", {"reason": "!"}).text
    assert desk.get(f"/rooms/{room}/report/").status_code == 403


def test_a_room_cannot_be_reported_before_its_first_hand(api_of, ann):
    refusal = api_of(ann).post(f"rooms/{open_room(ann)}/report/", {"reason": "Odd"}, 400)
    assert refusal["code"] == "not_started"


def test_a_reviewer_who_sat_in_a_room_has_no_say_in_it(client_of, reviewer, ann, bob):
    room, client = started_room(ann, bob), client_of(reviewer)
    services.join(room, reviewer)  # Not dealt into the hand that the report is filed under.
    chat.say(room, bob, "Rude words")
    file_report(room, ann, "The reviewer")
    page = client.get(f"{ROOMS}{room}/change/").text
    assert [words for words in ("Rude", "The reviewer", "Close this room") if words in page] == []
    assert client.post(f"{ROOMS}{room}/rule/close/", {"reason": "Mine"}).status_code == 403
    assert not rulings.may_rule_on(reviewer, hand(room).match)


def test_nobody_suspends_a_rival_in_a_tournament_between_hands(root, ann, settings, wait):
    settings.CARDSITE_BOT_DELAY = 1
    room = started_room(ann, root, kind="tournament")
    table = hand(room)
    [seat] = table.waiting
    move(table.match.pk, seat.player, table.view(seat).offer.give_up)
    wait(seconds=5)
    settle()
    run_due_jobs()
    assert not Evening(room).is_mid_hand
    with pytest.raises(Refused):
        rulings.suspend(root, ann, "Winning")
