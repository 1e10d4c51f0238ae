import re

import pytest
from django.contrib.messages import get_messages
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.tables.table import Table
from tests.helpers import everything_stored, first_move, move, open_table, start, throw, win_rps


def post(client, match, **fields):
    """Post a move, and return the sentences that the player is then shown."""
    response = client.post(f"/matches/{match}/moves/", fields)
    assert response.url == f"/matches/{match}/"
    client.cookies.pop("messages", None)
    return [str(message) for message in get_messages(response.wsgi_request)]


def test_a_posted_move_is_played(client_of, ann, bob):
    match = start("rps", ann, bob)
    assert post(client_of(ann), match, turn=0, choice="Rock") == []
    assert Table(match).state.hidden == ("rock", None)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"turn": 1, "choice": "rock"}, "It isn't your turn."),
        ({"turn": 0, "choice": "rock"}, "That turn has already been played."),
        ({"turn": 10**40, "choice": "rock"}, "It isn't your turn."),
        ({"turn": "", "choice": "rock"}, "It isn't your turn."),
        ({"turn": 1, "choice": ["rock", "paper"]}, "A move has only one choice."),
        ({"turn": 1, "choice": "Shotgun"}, "rock or paper or scissors, not 'Shotgun'."),
        ({"turn": 1}, "Choose rock, paper or scissors."),
        ({"turn": "x", "choice": "rock"}, "doesn't say which turn"),
    ],
)
def test_a_refused_move_gets_its_reason_and_changes_nothing(client_of, ann, bob, fields, reason):
    match = start("rps", ann, bob)
    throw(match, ann, "paper")
    before = everything_stored()
    [sentence] = post(client_of(ann), match, **fields)
    assert reason in sentence
    assert everything_stored() == before


def test_a_tap_made_off_turn_is_no_move_when_it_arrives_on_turn(client_of, ann, bob):
    match = start("hearts", ann, bob, options={"rules": "simple"})
    page = client_of(bob).get(f"/matches/{match}/").text
    turn = re.search(r'name="turn" value="(.*?)"', page)[1]
    move(match, ann)
    [sentence] = post(client_of(bob), match, turn=turn, card=str(first_move(match, bob).card))
    assert "wasn't made for this turn" in sentence


def test_moves_need_a_seat_at_a_running_match(client_of, ann, bob, cyd):
    rock = {"turn": 0, "choice": "rock"}
    assert "don't have a seat" in post(client_of(cyd), start("rps", ann, bob), **rock)[0]
    assert post(client_of(ann), open_table("rps", ann), **rock) == ["The match hasn't started."]
    assert post(client_of(ann), win_rps(ann, bob), **rock) == ["The match is over."]


def test_the_reason_is_shown_on_the_table_as_text(client_of, ann, bob):
    match = start("rps", ann, bob)
    fields = {"turn": 0, "choice": "<b>x</b>"}
    text = client_of(ann).post(f"/matches/{match}/moves/", fields, follow=True).text
    assert "not &#x27;&lt;b&gt;x" in text


@pytest.mark.parametrize("action", ["moves", "join", "start", "leave", "return", "rematch"])
def test_an_action_needs_a_login_a_post_and_a_match(settings, client_of, ann, action):
    settings.CARDSITE_GUESTS = False  # Or joining would make the visitor a guest.
    match = open_table("hearts", ann)
    before, path = everything_stored(), f"/matches/{match}/{action}/"
    assert client_of(None).post(path).url.startswith("/accounts/login/")
    assert client_of(ann).get(path).url == f"/matches/{match}/"
    assert client_of(ann).post(f"/matches/nothing/{action}/").status_code == 404
    assert everything_stored() == before


def test_any_nonsense_gets_one_sentence(client_of, ann, bob):
    match, client = start("hearts", ann, bob), client_of(ann)
    before = everything_stored()
    values = st.text() | st.sampled_from(["0", "2c", "Qs", "1e999", "\0"])
    names = st.sampled_from(["turn", "card", "cards", "choice"])

    @settings(suppress_health_check=[HealthCheck.too_slow])
    @given(st.dictionaries(names, st.lists(values, max_size=2)))
    def check(fields):
        [sentence] = post(client, match, **fields)
        assert sentence.endswith(".")

    check()
    assert everything_stored() == before
