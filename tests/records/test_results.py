"""What history, the table, the download and the API say that a match came to."""

import csv
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.hearts.rules import RULES
from games.models import Match, Record, Seat, Tally
from games.moderation import rulings
from games.records.audit import audit
from games.tables import results
from games.tables.table import Table
from tests.helpers import move, open_table, play_on, start, win_rps


@pytest.fixture
def hearts_ending(monkeypatch):
    """Plays a match whose seats are given these places."""
    endings = {}
    monkeypatch.setattr(RULES, "standings", lambda state: endings.get(repr(state), endings["next"]))

    def play(places, *players, **settings):
        match = start("hearts", *players, options={"rules": "simple"}, **settings)
        endings["next"] = [-place for place in places]
        play_on(match)
        endings[repr(Table(match).state)] = endings["next"]
        return match

    return play


def outcomes(match):
    return " ".join(seat.outcome for seat in Table(match).seats)


def downloaded(client):
    return list(csv.DictReader(client.get("/history.csv").content.decode("utf-8-sig").splitlines()))


def test_the_best_person_wins_among_people_when_a_bot_comes_first(
    client_of, ann, bob, cyd, hearts_ending
):
    match, client = hearts_ending([2, 3, 4, 1], ann, bob, cyd), client_of(ann)
    assert outcomes(match) == "won lost lost won"
    row = client.get("/history/?result=won").text
    assert all(text in row for text in ("outcome won", "2nd of 4", "change up"))
    assert [(row["result"], row["place"]) for row in downloaded(client)] == [("won", "2")]
    assert set(Tally.objects.filter(wins=1).values_list("player", flat=True)) == {ann.pk}
    assert Record.objects.get(player=ann).won == 1
    table = client.get(f"/matches/{match}/").text
    assert "Basil wins" in table
    assert "Among the people, Ann wins." in table


@pytest.mark.parametrize(
    ("places", "people", "expected"),
    [
        ([2, 2, 4, 1], 3, "won won lost won"),
        ([2, 2, 4, 1], 2, "tied tied lost won"),
        ([1, 1, 3, 4], 2, "won won lost lost"),
        ([2, 3, 4, 1], 1, "lost lost lost won"),
        ([1, 1, 1, 1], 2, "tied tied tied tied"),
    ],
)
def test_outcomes_at_a_table_of_people_and_bots(places, people, expected):
    rules = SimpleNamespace(standings=lambda _: [-p for p in places], scores=lambda _: places)
    seats = [Seat(position=n, player_id=n + 1 if n < people else None) for n in range(4)]
    assert " ".join(result.outcome for result in results.judge(rules, None, seats)) == expected


def test_the_migration_brings_stored_results_in_line(
    ann, bob, cyd, root, hearts_ending, monkeypatch
):
    judge = results.judge

    def as_released(*args):
        return [each._replace(outcome="lost") if each.place > 1 else each for each in judge(*args)]

    with monkeypatch.context() as patch:
        patch.setattr(results, "judge", as_released)
        matches = [
            hearts_ending([2, 3, 4, 1], ann, bob, cyd),
            hearts_ending([2, 2, 4, 1], ann, bob),
            hearts_ending([3, 2, 4, 1], ann, bob, casual=True),
            hearts_ending([2, 3, 4, 1], ann),
            hearts_ending([2, 3, 4, 1], ann, bob),
        ]
    rulings.void(root, Match.objects.get(pk=matches[-1]), "Collusion")
    ended = start("rps", ann, bob)
    rulings.end(root, Match.objects.get(pk=ended), "Stuck")
    Match.objects.update(ended_by_admin=False)
    Seat.objects.filter(match=ended).update(finished_at=None)
    assert list(audit()) != []

    migration = import_module("games.migrations.0008_wins_among_people").Migration
    apps = MigrationLoader(connection).project_state(migration.dependencies).apps
    for operation in migration.operations * 2:  # Running it again changes nothing.
        operation.code(apps, SimpleNamespace(connection=connection))
    assert list(audit()) == []
    assert Record.objects.values_list("won", "tied", "lost").get(player=ann) == (1, 1, 2)
    assert Match.objects.get(ended_by_admin=True).pk == ended


def test_nothing_says_that_a_void_match_counts(client_of, ann, bob, root):
    match, client = win_rps(ann, bob), client_of(ann)
    rulings.void(root, Match.objects.get(), "Collusion")
    for path in ("/history/", "/players/Ann/", f"/matches/{match}/", f"/matches/{match}/replay/"):
        text = client.get(path).text
        assert "Void" in text
        assert not any(claim in text for claim in ("· rated", "Rated.", "1st", "outcome won")), path
    [row] = downloaded(client)
    assert [row[key] for key in ("rated", "result", "place", "rating change")] == ["no", "", "", ""]
    read = client.get(f"/api/v1/matches/{match}/").json()
    assert read["admin_reason"] == "Collusion"
    for each in (read, *client.get("/api/v1/matches/").json()["results"]):
        assert each["stakes"] == "unrated"
        assert {(seat["place"], seat["outcome"]) for seat in each["seats"]} == {(None, "")}


def test_a_match_that_an_admin_ended_shows_the_reason_and_is_in_history(client_of, ann, bob, root):
    waiting, playing = open_table("hearts", ann), start("hearts", ann, bob)
    move(playing, ann)
    client = client_of(ann)
    for match in (waiting, playing):
        rulings.end(root, Match.objects.get(pk=match), "<b>Stuck")
        table = client.get(f"/matches/{match}/").text
        assert "Ended by an admin" in table
        assert "&lt;b&gt;Stuck" in table
        assert "Rated." not in table
        for query in ("", "?player="):
            assert f'href="/matches/{match}/"' in client.get(f"/history/{query}").text
    assert [(row["status"], row["rated"]) for row in downloaded(client)] == [
        ("abandoned", "no")
    ] * 2
    assert downloaded(client)[1]["players"] == "Ann"
    for viewer, query in ((ann, "result=lost"), (None, "player=ann")):
        assert client_of(viewer).get(f"/history/?{query}").context["page"].rows == []
    assert list(audit()) == []
