"""What programs send to the tournaments' routes, and get."""

import csv
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from games.models import Player
from games.tournaments.models import Tournament
from tests.tournaments.helpers import organise, play_all, run_due_jobs, started, win

CUP = {"name": "Cup", "game": "rps", "format": "league"}
HEARTS = {"game": "hearts", "duplicate": True}
TRICKY = '=1+1, "<b>x</b>"; \\n END:VEVENT'


def test_a_league_can_be_played_through_the_api(api_of, people, wait):
    apis = {each.name: api_of(each) for each in people[:3]}
    made = apis["Ann"].post("tournaments/", CUP | {"options": {"wins": 1}, "break_seconds": 0}, 201)
    path = f"tournaments/{made['id']}/"
    assert [made[key] for key in ("status", "match", "rounds", "standings")] == [
        "open",
        None,
        [],
        [],
    ]
    for api in [*apis.values(), apis["Ann"]]:
        assert api.post(f"{path}join/")["is_entered"]
    shown = apis["Ann"].post(f"{path}start/")
    while shown["status"] == "playing":
        [table], [rested] = shown["rounds"][-1]["tables"], shown["rounds"][-1]["byes"]
        own = {name: api.get(path)["match"] for name, api in apis.items()}
        assert own == {**dict.fromkeys(table["names"], table["match"]), rested: None}
        wait(seconds=2)
        run_due_jobs()
        [told] = [
            n
            for n in apis[table["names"][0]].get("notifications/")["results"]
            if n["match"] == table["match"]
        ]
        assert (told["kind"], told["title"]) == ("round_started", "Cup: your next table is ready")
        win(table["match"])
        run_due_jobs()
        shown = apis["Ann"].get(path)
    found = [(each["rank"], each["name"], each["points"]) for each in shown["standings"]]
    assert (shown["status"], found) == ("finished", [(1, "Ann", 3), (2, "Bob", 2), (3, "Cyd", 1)])


@pytest.mark.parametrize(
    ("given", "field", "code"),
    [
        ({"starts_at": "2020-01-01T00:00:00Z"}, "starts_at", "start_in_past"),
        ({"starts_at": "9999-01-01T00:00:00Z"}, "starts_at", "start_too_far"),
        ({"starts_at": "2999-01-01T19:00"}, "starts_at", "no_time_zone"),
        ({"starts_at": "tonight"}, "starts_at", "invalid"),
        ({"starts_at": 5}, "starts_at", "invalid"),
        ({"duplicate": True}, "duplicate", "duplicate_game"),
        (HEARTS, "duplicate", "duplicate_deals"),
        (HEARTS | {"format": "knockout", "options": {"deals": 2}}, "duplicate", "duplicate_format"),
        ({"format": "knockout", "rounds": 3}, "rounds", "rounds_in_knockout"),
        ({"format": "swiss"}, "format", "invalid_choice"),
        ({"seats": 3}, "seats", "seat_count"),
        ({"rounds": 0}, "rounds", "min_value"),
        ({"clock": None}, "clock", "null"),
        ({"break_seconds": -1}, "break_seconds", "min_value"),
        ({"name": " \u200b "}, "name", "blank"),
        ({"name": "\N{HANGUL FILLER}"}, "name", "blank"),
        ({"name": "\N{VARIATION SELECTOR-16}"}, "name", "blank"),
        ({"name": "x" * 81}, "name", "max_length"),
        ({"name": "Cup\x1b[2J"}, "name", "control_character"),
        ({"name": "Cup \u202e"}, "name", "control_character"),
    ],
)
def test_terms_that_do_not_fit_are_refused_with_the_reason(api_of, ann, given, field, code):
    assert api_of(ann).post("tournaments/", CUP | given, 400)["codes"] == {field: [code]}
    assert not Tournament.objects.exists()


def test_a_name_loses_a_tower_of_marks_that_would_cover_the_lines_around_it(api_of, ann):
    mark = "\N{COMBINING RING ABOVE}"
    made = api_of(ann).post("tournaments/", CUP | {"name": "Cup" + mark * 70}, 201)
    assert made["name"] == "Cup" + mark * 3


def test_a_guest_can_enter_but_not_organise(api_of, ann):
    guest = api_of(Player.objects.create_user("Guest", is_guest=True))
    assert guest.post("tournaments/", CUP, 403)["code"] == "guest"
    assert guest.post(f"tournaments/{organise(ann)}/join/")["is_entered"]


def test_the_start_can_be_moved_or_taken_away(api_of, ann):
    path, soon = f"tournaments/{organise(ann)}/schedule/", timezone.now() + timedelta(days=1)
    moved = api_of(ann).post(path, {"starts_at": soon.isoformat()})
    assert datetime.fromisoformat(moved["next_round_at"]) == soon
    assert api_of(ann).post(path, {"starts_at": None})["next_round_at"] is None


def test_lists_leave_out_other_peoples_private_tournaments(api_of, ann, bob, cyd):
    public, private = organise(cyd), started(ann, bob, private=True, rounds=1)
    play_all(private)

    def listed(player, query=""):
        return [each["id"] for each in api_of(player).get(f"tournaments/{query}")["results"]]

    assert [listed(each) for each in (None, cyd, bob)] == [[public], [public], [private, public]]
    assert listed(bob, "?winner=ann") == listed(bob, "?status=finished") == [private]
    assert listed(bob, "?winner=Bob") == listed(cyd, "?winner=Ann") == []
    assert (listed(bob, "?player=cyd"), listed(bob, "?player=nobody")) == ([public], [])


def test_the_spreadsheet_has_the_standings_and_keeps_the_name_as_text(api_of, client_of, ann, bob):
    cup = started(ann, bob, name=TRICKY, rounds=2)
    play_all(cup)
    content = api_of(ann).call("GET", f"tournaments/{cup}/standings.csv").content
    assert list(csv.reader(content.decode("utf-8-sig").splitlines())) == [
        ["rank", "name", "points", "tiebreak", "state", "round 1", "round 2", "tournament"],
        ["1", "Ann", "2", "0", "entered", "1", "1", f"'{TRICKY}"],
        ["2", "Bob", "0", "4", "entered", "0", "0", f"'{TRICKY}"],
    ]
    assert client_of(None).get(f"/tournaments/{cup}/standings.csv").content == content


@pytest.mark.parametrize("name", [TRICKY, "Cup\r\nATTENDEE:x", "a\\Nb", "Ünï 🃏 " * 12 + "%2C"])
def test_the_calendar_file_has_the_start_and_keeps_the_name_as_text(api_of, ann, name):
    start = (timezone.now() + timedelta(days=3)).replace(microsecond=0)
    given = CUP | {"name": name, "starts_at": start.isoformat()}
    cup = api_of(ann).post("tournaments/", given, 201)["id"]
    content = api_of(None).call("GET", f"tournaments/{cup}/calendar.ics").content
    lines = content.decode().replace("\r\n ", "").split("\r\n")
    escaped = " ".join(name.split()).translate({ord(each): f"\\{each}" for each in "\\,;"})
    assert f"SUMMARY:{escaped}" in [line.replace("\N{WORD JOINER}", "") for line in lines]
    [event] = Calendar.from_ical(content).walk("VEVENT")
    assert event.decoded("dtstart") == start.astimezone(UTC)


def test_there_is_no_calendar_file_without_a_time(api_of, ann):
    answer = api_of(ann).call("GET", f"tournaments/{organise(ann)}/calendar.ics")
    assert (answer.status_code, "no set time" in answer.json()["detail"]) == (404, True)
