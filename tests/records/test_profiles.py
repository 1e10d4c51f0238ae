from games.engine.cards import DECK
from games.hearts.state import Passing
from games.poker.facts import Action, Bet
from games.records.profiles import HeadToHead, profile
from games.tables.presence import leave
from games.tables.table import Table
from tests.helpers import move, play_on, start, win_rps


def test_a_profile_has_the_record_throws_rating_chart_and_head_to_head(client_of, ann, bob, cyd):
    matches = [win_rps(ann, bob), win_rps(ann, bob), win_rps(bob, ann), win_rps(cyd, ann)]
    [rps] = profile(ann, viewer=bob)
    assert (rps.record.won, rps.record.tied, rps.record.lost) == (2, 0, 2)
    assert rps.figures == {"Rock": "50%", "Paper": "50%", "Scissors": "0%"}
    assert rps.head_to_head == HeadToHead(ahead=1, level=0, behind=2)
    assert profile(ann, viewer=ann)[0].head_to_head is None

    ratings = [1500, *(Table(match).seat_of(ann).rating_after for match in matches)]
    heights = [y for _, y in rps.chart.points]
    assert sorted(range(5), key=heights.__getitem__) == sorted(range(5), key=lambda n: -ratings[n])
    assert (rps.chart.first[1], rps.chart.last[1]) == (1500, rps.rating.points)
    assert f'points="{rps.chart.line}"' in client_of(bob).get("/players/ANN/").text


def test_a_hearts_profile_counts_points_queens_and_moons(people, monkeypatch):
    monkeypatch.setattr("games.hearts.rules.shuffled", lambda rng: DECK)  # A suit to each seat.
    monkeypatch.setattr("games.hearts.rules.Passing", [Passing.NONE])
    play_on(start("hearts", *people, options={"target": 50}))
    assert [profile(player, None)[0].figures for player in people[:2]] == [
        {"Points a deal": "0.0", "Queens taken": "2", "Moons": "2"},
        {"Points a deal": "26.0", "Queens taken": "0", "Moons": "0"},
    ]


def test_a_poker_profile_counts_hands_showdowns_and_showdowns_won(ann, bob):
    match = start("poker", ann, bob, seats=2)
    move(match, bob, Bet(Action.CALL))
    play_on(match, lambda table: table.match.round_count == 3)
    leave(match, ann)
    leave(match, bob)
    figures = [profile(player, None)[0].figures for player in (ann, bob)]
    assert {(each["Hands played"], each["Showdowns"]) for each in figures} == {("3", "1")}
    assert sorted(each["Won at showdown"] for each in figures) == ["0", "1"]


def test_a_new_player_has_a_page_that_says_what_will_come(client, ann):
    assert "after a first match" in client.get("/players/Ann/").text
