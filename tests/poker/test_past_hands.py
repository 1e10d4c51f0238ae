"""Earlier hands of a match that is still going on, and the choices ahead of a turn."""

import pytest

from games.records.scene import scene
from tests.api.conftest import api_of, check_against
from tests.helpers import play_on, start
from tests.poker.pages import played, words

__all__ = ["api_of"]

HELD = {"Ann": "ace of spades", "Bob": "king of spades", "Cyd": "queen of spades"}


@pytest.fixture
def match(people):
    """A match in its second hand. Bob won the first uncalled."""
    return played(people, [50, 50, 50], "fold fold")


@pytest.mark.parametrize("index", range(4))
def test_a_past_hand_holds_only_what_its_viewer_saw(match, people, client_of, api_of, index):
    viewer = people[index]
    page = client_of(viewer).get(f"/matches/{match}/hand/?number=1").text
    assert "posted the small blind, 1." in page
    assert {name for name in HELD if HELD[name] in page} == {viewer.name} & set(HELD)
    seen = api_of(viewer).get(f"matches/{match}/rounds/1/")
    check_against("SeenRound", seen)
    assert [bool(each["cards"]) for each in seen["view"]["players"]] == [
        seat == index for seat in range(3)
    ]


def test_a_past_hand_leads_to_the_hands_before_and_after_it(match, ann, client_of):
    play_on(match, lambda table: table.match.round_count == 4)
    assert "Previous hand" in words(scene(match, ann), "earlier")
    pages = [client_of(ann).get(f"/matches/{match}/hand/?number={n}").text for n in (1, 2, 3)]
    links = [("earlier-hand" in page, "later-hand" in page) for page in pages]
    assert links == [(False, True), (True, True), (True, False)]


@pytest.mark.parametrize("number", ["0", "3", "-1", "x", "9" * 30])
def test_a_hand_that_was_never_dealt_is_not_found(match, ann, client_of, number):
    assert client_of(ann).get(f"/matches/{match}/hand/?number={number}").status_code == 404


def test_a_visitor_logs_in_first_and_other_games_have_no_such_page(match, ann, bob, client_of):
    assert "/login/" in client_of(None).get(f"/matches/{match}/hand/").url
    assert client_of(ann).get(f"/matches/{start('rps', ann, bob)}/hand/").status_code == 404


@pytest.mark.parametrize(
    ("actions", "offered"),
    [
        ("", "Check/fold Check"),
        ("20", "Fold Call 18"),
        ("500", "Fold Call 48, all-in"),
        ("call call check check check", "Fold to a bet"),
        ("call call check 10 call", "Fold to a raise"),
        ("call call check 4 fold", None),
        ("call call 50", None),
    ],
)
def test_the_choices_ahead_are_those_that_the_turn_could_bring(people, bob, actions, offered):
    told = words(scene(played(people, [500, 50, 500], actions), bob), "controls")
    assert told == (f"{offered} Choose ahead of your turn" if offered else "")
