import re

import pytest

from games.engine.cards import DECK
from games.models import Match, Player
from games.puzzles.models import Attempt
from tests.api.conftest import check_against
from tests.helpers import win_rps
from tests.puzzles.helpers import add_puzzle

REASON = "The trick holds 1 point, so stay under the six of clubs."


def test_a_visitor_is_shown_a_puzzle_and_becomes_a_guest_only_by_answering(client, puzzle):
    page = client.get("/puzzles/", follow=True)
    assert page.redirect_chain == [(puzzle.get_absolute_url(), 302)]
    assert "Find the best card." in page.text
    assert not Player.objects.exists()
    page = client.post(puzzle.get_absolute_url(), {"cards": "3c"}, follow=True).text
    assert '<h2 id="outcome">Right</h2>' in page
    assert REASON in page
    assert Attempt.objects.get().player.is_guest


def test_an_unanswered_puzzle_gives_away_no_hidden_card_and_no_source(ann, bob, client_of, api_of):
    puzzle = add_puzzle(match=Match.objects.get(pk=win_rps(ann, bob)))
    view = puzzle.view
    plays = [*view.trick, *(play for trick in view.tricks for play in trick.plays)]
    known = set(map(str, [*view.hand, *view.passed, *(play.card for play in plays)]))
    page = client_of(ann).get(puzzle.get_absolute_url()).text
    sent = api_of(ann).call("GET", f"puzzles/{puzzle.pk}/").text
    assert set(re.findall(r'#(\w\w)"', page)) & set(map(str, DECK)) == known
    assert set(re.findall(r'"(\w\w)"', sent)) & set(map(str, DECK)) == known
    for secret in (puzzle.match_id, "stay under", "is_mistake"):
        assert secret not in page + sent


def test_a_miss_is_explained_and_can_be_tried_again_unrated(ann, puzzle, client_of):
    client, url = client_of(ann), puzzle.get_absolute_url()
    page = client.post(f"{url}?theme=ducking", {"cards": "9c"}, follow=True).text
    assert "Not the best" in page
    assert f"The expert chooses the three of clubs.</b> {REASON}" in page
    assert 'href="/puzzles/?theme=ducking">Next puzzle' in page
    assert f"{url}?again=1" in client.get("/puzzles/history/?unsolved=1").text
    assert "this try is unrated" in client.get(f"{url}?again=1").text
    assert "From your first try" in client.post(f"{url}?again=1", {"cards": "3c"}, follow=True).text
    assert "no unsolved puzzle" in client.get("/puzzles/history/?unsolved=1").text
    assert "Solved at a later try" in client.get("/puzzles/history/").text


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ("7h", "You must follow suit"),
        ("As", "hold the ace"),
        ("<b>", "&lt;b&gt;"),
        ("", "not a card"),
    ],
)
def test_a_bad_card_gets_its_reason_and_costs_nothing(ann, puzzle, client_of, sent, error):
    page = client_of(ann).post(puzzle.get_absolute_url(), {"cards": sent}, follow=True).text
    assert error in page
    assert "Find the best card." in page
    assert not Attempt.objects.exists()


def test_a_page_with_no_puzzle_waits_for_one_only_while_the_site_is_searching(client, db, settings):
    assert "searching for more at present" in client.get("/puzzles/").text
    settings.CARDSITE_PUZZLES, poll = 5, {"HX-Request": "true"}
    assert 'hx-get="/puzzles/"' in client.get("/puzzles/").text
    assert client.get("/puzzles/", headers=poll).status_code == 204
    add_puzzle()
    assert client.get("/puzzles/", headers=poll)["HX-Refresh"] == "true"
    assert "No new puzzle on this theme" in client.get("/puzzles/?theme=flushing").text
    assert client.get("/puzzles/?theme=bidding").status_code == 404


@pytest.mark.parametrize("hidden", [{"private": True}, {"source": "practice"}])
def test_a_puzzle_is_shown_only_while_its_match_is_public(ann, bob, client_of, api_of, hidden):
    puzzle = add_puzzle(match=Match.objects.get(pk=win_rps(ann, bob)))
    assert (
        puzzle.match_id
        in client_of(ann).post(puzzle.get_absolute_url(), {"cards": "3c"}, follow=True).text
    )
    Match.objects.update(**hidden)
    assert client_of(None).get(puzzle.get_absolute_url()).status_code == 404
    assert api_of(bob).get("puzzles/next/", 404)["code"] == "no_puzzle"
    api_of(bob).post(f"puzzles/{puzzle.pk}/answer/", {"card": "3c"}, 404)


def test_a_reason_is_in_the_readers_language(ann, puzzle, client_of, other_language):
    page = client_of(ann).post(puzzle.get_absolute_url(), {"cards": "9c"}, follow=True).text
    assert "«The trick holds 1 point, so stay under «the six of «clubs»».»" in page


def test_a_program_can_do_all_that_the_page_does(ann, puzzle, api_of):
    api, other = api_of(ann), add_puzzle("stopping")
    shown = api.get("puzzles/next/?theme=ducking")
    check_against("Puzzle", shown)
    assert (shown["id"], shown["view"]["legal"]) == (puzzle.pk, ["3c", "7c", "9c"])
    assert (shown["attempt"], shown["verdict"], shown["next"]) == (None, None, None)
    url = f"puzzles/{puzzle.pk}/answer/"
    assert api.post(url, {"card": "7h"}, 400)["code"] == "must_follow_suit"
    assert api.post(url, {"card": 3}, 400)["code"] == "wrong_type"
    answered = api.post(url, {"card": "9♣"})
    check_against("Puzzle", answered)
    assert answered == api.get(f"puzzles/{puzzle.pk}/")
    assert (answered["verdict"]["best"], answered["next"]) == (["3c"], other.pk)
    assert answered["verdict"]["reason"].startswith(REASON)
    rating = answered["attempt"]["rating_after"]
    assert api.get("puzzles/rating/") == {"rating": rating, "tries": 1, "right": 0}
    assert api.get("puzzles/attempts/?status=unsolved")["results"] == [answered["attempt"]]
    api.post(url, {"card": "3c"})
    assert api.get("puzzles/attempts/?status=unsolved")["results"] == []
    api.get("puzzles/next/?theme=bidding", 400)
