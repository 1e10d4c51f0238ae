import csv
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from games.models import Match, Player
from games.moderation import rulings
from games.web import history
from tests.helpers import play_on, start, win_rps


@pytest.fixture
def matches(ann, bob, cyd, wait):
    made = {"old": win_rps(ann, bob)}
    wait(days=2)
    for name, make in {
        "private": lambda: win_rps(bob, ann, private=True),
        "other": lambda: win_rps(cyd, bob),
        "hearts": lambda: start("hearts", ann, options={"rules": "simple"}),
    }.items():
        wait(microseconds=1)
        made[name] = make()
    play_on(made["hearts"])
    start("rps", ann, bob)
    return made


def listed(client, matches, query=""):
    names = {match: name for name, match in matches.items()}
    rows = client.get(f"/history/?{query}").context["page"].rows
    return " ".join(names[match.pk] for match in rows)


def test_each_filter_lists_only_the_matches_that_fit_it(client_of, ann, matches):
    yesterday = (timezone.now() - timedelta(days=1)).date()
    expected = {
        "": "hearts private old",
        "player=": "hearts other private old",
        "player=+CYD": "other",
        "game=rps": "private old",
        "variant=simple": "hearts",
        "variant=standard": "",
        "opponent=bob": "private old",
        "player=&opponent=cyd": "other",
        "game=rps&result=won": "old",
        "player=bob&result=lost": "other old",
        f"since={yesterday}": "hearts private",
        f"until={yesterday}": "old",
        f"player=&since={timezone.now().date()}&until=9999-12-31": "hearts other private",
    }
    assert {query: listed(client_of(ann), matches, query) for query in expected} == expected


def test_a_private_match_is_listed_for_its_players_and_staff_alone(
    client_of, bob, cyd, reviewer, matches
):
    paths = [
        "/history/?player=ann",
        "/history/?player=",
        "/history.csv?player=ann",
        "/players/Ann/",
    ]
    for viewer, sees in ((bob, True), (reviewer, True), (cyd, False), (None, False)):
        pages = [client_of(viewer).get(path).text for path in paths]
        assert {matches["private"] in page for page in pages} == {sees}
    assert client_of(None).get("/players/Ann/").context["games"][0].record.played == 2


def test_a_void_match_stays_listed_but_is_nobodys_win(client_of, ann, root, matches):
    rulings.void(root, Match.objects.get(pk=matches["old"]), "Collusion")
    assert listed(client_of(ann), matches, "game=rps") == "private old"
    assert listed(client_of(ann), matches, "game=rps&result=won") == ""


def test_pages_list_every_match_once(client, ann, bob):
    made = [win_rps(ann, bob) for _ in range(27)]
    pages = [client.get(f"/history/?page={number}").context["page"] for number in (1, 2)]
    assert [match.pk for page in pages for match in page.rows] == made[::-1]
    assert [page.has_next for page in pages] == [True, False]


@pytest.mark.parametrize("path", ["/history/", "/history.csv"])
@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("player=<b>x", "Nobody here is called '<b>x'"),
        ("opponent=%00", "Null characters"),
        ("game=chess", "Select a valid choice"),
        ("game=rps&variant=simple", "no variant of Rock Paper Scissors"),
        ("result=won", "Name a player too"),
        ("player=ann&opponent=ANN", "their own opponent"),
        ("since=yesterday", "Enter a valid date"),
        ("since=2026-02-02&until=2026-02-01", "can't be before the first"),
    ],
)
def test_a_wrong_filter_gets_a_message(client, ann, path, query, message):
    response = client.get(f"{path}?{query}")
    assert response.status_code == 400
    assert message in unescape(response.text)
    assert "<b>x" not in response.text


def test_the_download_keeps_accents_and_numbers_and_runs_no_formula(client_of, db):
    emile, formula = Player.objects.create_user("Émile"), Player.objects.create_user("=1+1")
    match = win_rps(formula, emile)
    response = client_of(emile).get("/history.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(response.content.decode("utf-8-sig").splitlines())
    assert row["players"] == "'=1+1: 1; Émile: 0"
    assert (row["result"], row["place"], row["rating change"]) == ("lost", "2", "-158")
    assert row["address"] == f"http://testserver/matches/{match}/"


def test_a_download_is_whole_or_refused(client, ann, bob, monkeypatch):
    monkeypatch.setattr(history, "MOST_ROWS_DOWNLOADED", 2)
    win_rps(ann, bob)
    win_rps(ann, bob)
    assert len(client.get("/history.csv").text.splitlines()) == 3
    win_rps(ann, bob)
    assert "Narrow the dates" in client.get("/history.csv").text


@pytest.mark.parametrize("whose", ["", "?player=", "?player=Bob"])
def test_clearing_the_filters_stays_with_the_same_player(client_of, ann, whose):
    text = client_of(ann).get(f"/history/{whose or '?'}&game=rps").text
    assert f'<a href="/history/{whose}">Clear them' in text
    assert f'<a class="button" href="/history/{whose}">Clear<' in text


def test_only_ones_own_empty_pages_invite_one_to_play(client_of, ann):
    for name, invites in (("Ann", True), ("Bob", False)):
        assert ("Play one" in client_of(ann).get(f"/history/?player={name}").text) == invites
        assert ("Choose a game" in client_of(ann).get(f"/players/{name}/").text) == invites
