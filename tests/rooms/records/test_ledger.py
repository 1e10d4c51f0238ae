import csv
import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.guests import IDLE_FOR, clear_idle_guests, create_guest
from games.accounts.services import delete_account
from games.jobs.runner import run_due_jobs
from games.models import Player
from games.records.audit import audit
from games.rooms import hosting, services
from games.rooms.evening import Evening
from games.rooms.models import Hand, Member
from games.rooms.records.chart import Chart
from games.rooms.records.stacks import Stacks
from games.rooms.records.summary import Summary
from tests.api.conftest import check_against
from tests.rooms.helpers import hand, open_room, play_hand, shove, started_room


def figures(api, room, *keys):
    players = api.get(f"rooms/{room}/summary/")["players"]
    return {each["name"]: tuple(each[key] for key in keys) for each in players}


def test_the_summary_adds_the_evening_up(api_of, evening, ann):
    api = api_of(ann)
    summary = api.get(f"rooms/{evening}/summary/")
    check_against("RoomEvening", summary)
    assert figures(api, evening, "bought", "taken", "stack", "net", "stacks") == {
        "Ann": (2000, 0, 4040, 2040, [2000, 2040, 4020, 4040]),
        "Cyd": (2000, 1980, 0, -20, [2000, 1980, None, None]),
        "Bob": (4000, 0, 1980, -2020, [2000, 1980, 0, 1980]),
    }
    pots = [(each["number"], each["pot"]) for each in summary["biggest_pots"]]
    assert pots == [(2, 3960), (1, 60), (3, 40)]


def test_vpip_and_pfr_leave_out_blinds_and_hands_without_a_turn(api_of, ann, bob):
    room, api = started_room(ann, bob), api_of(ann)
    first, second = (
        hand(room).waiting[0].name,
        hand(room).seats[hand(room).state.opened.big_seat].name,
    )
    play_hand(room)  # The big blind wins without a turn.
    assert figures(api, room, "hands", "vpip", "pfr") == {first: (1, 0, 0), second: (1, None, None)}
    play_hand(room, **{second: shove})
    play_hand(room, lambda view: view.offer.stay)  # One calls, and the big blind checks.
    assert figures(api, room, "hands", "vpip", "pfr") == {first: (3, 33, 0), second: (3, 50, 50)}


def test_the_hand_in_play_is_in_no_list(api_of, client_of, ann, bob):
    room = started_room(ann, bob)
    play_hand(room)
    listed = api_of(ann).get(f"rooms/{room}/hands/")
    check_against("RoomHandPage", listed)
    assert [(each["number"], each["pot"]) for each in listed["results"]] == [(1, 20)]
    for page in ("ledger", "hands"):
        assert hand(room).match.pk not in client_of(ann).get(f"/rooms/{room}/{page}/").text


def test_the_page_shows_the_nets_the_chart_and_the_biggest_pots(client_of, evening, ann):
    page = client_of(ann).get(f"/rooms/{evening}/ledger/").text
    assert (
        page.index("+2,040") < page.index("\N{MINUS SIGN}20<") < page.index("\N{MINUS SIGN}2,020")
    )
    assert "The stack was 0 at its lowest, and 2,000 at its highest" in page
    assert page.count('r="3"') == 1  # Bob's rebuy.
    matches = dict(Hand.objects.values_list("match", "number"))
    assert [matches[each] for each in re.findall(r"/matches/(\w+)/replay/", page)] == [2, 1, 3]


@pytest.mark.parametrize(
    ("variant", "files"),
    [("holdem", ["ledger.csv", "hands.txt", "hands.phhs"]), ("draw", ["ledger.csv"])],
)
def test_the_page_links_to_each_file_that_the_room_has(client_of, ann, bob, variant, files):
    room, client = started_room(ann, bob, variant=variant), client_of(ann)
    play_hand(room, lambda view: view.offer.give_up)
    links = re.findall(
        r'href="([^"]+/([\w.]+))"[^>]*>Download', client.get(f"/rooms/{room}/ledger/").text
    )
    assert [(name, client.get(link).status_code) for link, name in links] == [
        (name, 200) for name in files
    ]


def test_a_tournaments_summary_has_its_places_for_anyone_if_it_is_public(
    api_of, client, tournament
):
    assert figures(api_of(None), tournament, "place") == {"Ann": (1,), "Bob": (2,), "Cyd": (2,)}
    assert re.findall(r">(\d\w\w)</td>", client.get(f"/rooms/{tournament}/ledger/").text) == [
        *("1st", "2nd", "2nd")
    ]


@pytest.mark.parametrize("page", ["ledger/", "hands/", "ledger.csv", "report/"])
def test_a_private_or_running_room_needs_a_login(client, client_of, evening, ann, page):
    for room in (evening, open_room(ann, private=False)):
        assert client.get(f"/rooms/{room}/{page}").url.startswith("/accounts/login/")
        assert client_of(ann).get(f"/rooms/{room}/{page}").status_code == 200
    assert client_of(ann).get(f"/rooms/nowhere/{page}").status_code == 404


def test_the_download_keeps_names_as_text_and_numbers_as_numbers(api_of, client_of, evening, ann):
    Player.objects.filter(name="Bob").update(name="-Bob, Émile")
    path = f"rooms/{evening}/ledger.csv"
    by_token = api_of(ann).client.get(f"/api/v1/{path}", headers={"Accept": "text/csv"})
    assert by_token["Content-Type"] == "text/csv; charset=utf-8"
    assert by_token.content == client_of(ann).get(f"/api/v1/{path}").content
    assert by_token.content == client_of(ann).get(f"/{path}").content
    rows = csv.DictReader(by_token.content.decode("utf-8-sig").splitlines())
    assert [(row["name"], row["net"]) for row in rows] == [
        *(("Ann", "2040"), ("Cyd", "-20"), ("'-Bob, Émile", "-2020"))
    ]


def test_the_charts_coordinates_are_never_localised(evening, other_language):
    summary = Summary(Evening(evening))
    context = {"room": summary.room, "chart": Chart(summary.stacks)}
    drawn = render_to_string("rooms/records/chart.html", context)
    coordinates = re.findall(r' c?[xy][12]?="([^"]+)"', drawn)
    assert ">2.000<" in drawn
    assert len(coordinates) > 10
    assert all(float(each) >= 0 for each in coordinates)


def test_a_chart_of_a_thousand_hands_stays_small_and_keeps_its_peaks():
    rng = Random(1)
    after = [rng.randrange(1000, 3000) for _ in range(1001)]
    after[333], after[334], after[600:700] = 10_000, 0, [None] * 100
    chart = Chart([Stacks(Member(), after, [])])
    [panel] = chart.panels
    heights = [float(y) for y in re.findall(r",([\d.]+)", panel.path)]
    assert (min(heights), max(heights)) == (chart.levels[-1][1], chart.levels[0][1])
    assert (len(heights) < 200, panel.path.count("M")) == (True, 2)
    assert [number for number, _ in chart.rows] == list(range(0, 1001, 50))


@pytest.mark.parametrize("page", ["ledger", "hands"])
def test_more_hands_take_no_more_queries(client_of, ann, bob, page):
    room, client, counts = started_room(ann, bob), client_of(ann), []
    for _ in range(4):
        play_hand(room)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/rooms/{room}/{page}/")
        counts.append(len(queries))
    assert counts[-1] == counts[1]


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_a_deleted_account_and_an_idle_guest_stay_in_the_ledger(api_of, ann, bob, kind):
    guest = create_guest("Gus")
    room = started_room(guest, ann, bob, kind=kind)
    hosting.pause(room, guest)
    play_hand(room)
    before = sorted(figures(api_of(ann), room, "bought", "net").values())
    delete_account(bob)
    Player.objects.filter(pk=guest.pk).update(last_seen_at=timezone.now() - IDLE_FOR - timedelta(1))
    clear_idle_guests()
    run_due_jobs()
    after = figures(api_of(ann), room, "bought", "net")
    assert set(after) == {"Ann", f"[deleted {bob.pk}]", f"[deleted {guest.pk}]"}
    assert sorted(after.values()) == before
    services.leave(room, ann)
    assert list(audit()) == []
