import re

import pytest

from games.engine.durations import DAY, HOUR, clock_label, roughly
from games.tables import lobby
from games.tables.presence import mark_connected
from games.tables.rematches import rematch
from tests.helpers import open_table, seat, settle, start, status, throw, win_rps


@pytest.mark.parametrize(("clock", "code"), [(3 * DAY, 201), (3 * DAY + 1, 400)])
def test_a_clock_goes_up_to_three_days(ann, client_of, clock, code):
    body = {"game": "rps", "clock": clock}
    assert client_of(ann).post("/api/v1/matches/", body, "application/json").status_code == code


def test_times_are_said_in_their_own_units_and_never_rounded_up():
    labels = [clock_label(each) for each in (90, HOUR, 3 * DAY)]
    assert labels == ["90 seconds a move", "1 hour a move", "3 days a move"]
    left = [roughly(each) for each in (1, 119, 2 * HOUR - 1, DAY, 3 * DAY - 1)]
    assert left == ["1 second", "119 seconds", "119 minutes", "24 hours", "2 days"]


def test_an_open_slow_table_waits_a_week_and_starts_with_its_host_away(ann, bob, wait):
    joined, unwanted = (open_table("rps", ann, clock=DAY) for _ in range(2))
    mark_connected(joined, ann, False)
    wait(days=6, hours=23)
    settle()
    lobby.join(joined, bob)
    assert (status(joined), status(unwanted)) == ("playing", "open")
    wait(hours=1)
    settle()
    assert (seat(joined, ann).absence, status(unwanted)) == ("", "abandoned")


def test_the_offer_of_a_slow_rematch_outlasts_its_maker(ann, bob, wait):
    last = win_rps(ann, bob, clock=HOUR)
    offer = rematch(last, ann).pk
    mark_connected(offer, ann, False)
    wait(days=2)
    settle()
    assert rematch(last, bob).pk == offer


@pytest.fixture
def turns(ann, bob, wait):
    """Ann's turns, by the time that is left. There is one more match, in which she has moved."""
    longest, untimed, moved = (start("rps", ann, bob, clock=c) for c in (3 * DAY, None, DAY))
    older = start("rps", ann, bob, clock=DAY)
    throw(moved, ann, "rock")
    wait(hours=23, minutes=30)
    return [older, start("rps", ann, bob, clock=HOUR), longest, untimed]


def test_the_home_page_lists_my_turns_by_the_time_left(turns, ann, client_of):
    page = client_of(ann).get("/").text
    assert re.findall(r'href="/matches/(\w+)/">Your turn', page) == turns
    assert re.findall(r">([\w ]+) left<", page) == ["30 minutes", "60 minutes", "2 days"]


def test_next_game_goes_round_my_turns_and_then_home(turns, ann, client_of):
    client, visited = client_of(ann), [""]
    for _ in range(5):
        visited.append(client.get(f"/next/?after={visited[-1]}").url.split("/")[2])
    assert visited[1:] == [*turns, turns[0]]
    assert f"/next/?after={turns[0]}" in client.get(f"/matches/{turns[0]}/").text
    for match in turns[1:]:
        throw(match, ann, "rock")
    assert "No other game" in client.get(f"/next/?after={turns[0]}", follow=True).text
