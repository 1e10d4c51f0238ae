import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.hearts import scoring
from games.models import Match
from games.records.scene import scene
from games.rps.models import Choice
from games.rps.state import Sign, Throw
from games.tables import cache, changes
from games.tables.errors import StaleTurn
from games.tables.play import play
from games.tables.signals import news
from games.tables.table import Table
from tests.helpers import everything_stored, first_move, places, play_on, start, throw


def test_a_throw_sent_twice_never_counts_for_the_next_round(ann, bob):
    match = start("rps", ann, bob)
    throw(match, bob, "scissors")
    play(match, ann, 0, Throw(Sign.ROCK))
    with pytest.raises(StaleTurn):
        play(match, ann, 0, Throw(Sign.ROCK))
    assert Table(match).state.waiting == (0, 1)


def test_a_move_that_fails_halfway_leaves_nothing_behind(ann, bob, monkeypatch):
    match = start("rps", ann, bob)
    before = everything_stored()
    monkeypatch.setattr(changes, "proceed", lambda table: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        throw(match, ann, "rock")
    assert everything_stored() == before


@pytest.mark.django_db(transaction=True)
def test_a_move_is_committed_before_it_is_announced(ann, bob):
    match, seen = start("rps", ann, bob), []

    def look_from_another_connection(**kwargs):
        other = connection.copy()
        with other.cursor() as cursor:
            seen.append(cursor.execute(f"SELECT COUNT(*) FROM {Choice._meta.db_table}").fetchone())
        other.close()

    news.connect(look_from_another_connection)
    throw(match, ann, "rock")
    assert seen == [(1,)]


@pytest.mark.from_the_rows
def test_a_reader_sees_the_table_as_it_was_when_it_began_to_read(ann, bob):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    reader = Table(match)
    throw(match, bob, "paper")
    assert (reader.state.number, reader.state.played) == (1, ())


def test_a_match_undecided_after_200_rounds_is_a_tie_whoever_is_ahead(ann, bob):
    match = start("rps", ann, bob)
    throw(match, ann, "paper")
    play_on(match)
    assert (Match.objects.get().round_count, places(match)) == (200, [1, 1])
    assert [(seat.score, seat.outcome) for seat in Table(match).seats] == [(1, "tied"), (0, "tied")]


@pytest.mark.from_the_rows
def test_an_old_match_is_not_judged_again_when_the_rules_change(ann, monkeypatch):
    match = start("hearts", ann, options={"target": 0})
    play_on(match)
    before = scene(match, ann)
    monkeypatch.setattr(scoring, "QUEEN_POINTS", 0)
    assert scene(match, ann).view == before.view
    assert sum(before.view.points) in (26, 78)


def test_a_move_costs_the_same_queries_in_the_eighth_deal_as_in_the_first(people, monkeypatch):
    match = start("hearts", *people)
    monkeypatch.setattr(Table(match).rules, "is_over", lambda state: False)

    def queries_for_a_trick(deal):
        play_on(match, lambda table: (table.state.number, len(table.state.tricks)) == (deal, 5))
        counts = []
        for _ in range(4):
            [seat] = Table(match).waiting
            card = first_move(match, seat.player)
            with CaptureQueriesContext(connection) as queries, monkeypatch.context() as patch:
                patch.setattr(cache, "find", lambda match_id: None)
                play(match, seat.player, seat.turn, card)
            # Whoever takes the trick with their own card is one seat to update, and not two.
            counts.append(len(queries) + (Table(match).waiting == [seat]))
        return counts

    first, eighth = queries_for_a_trick(1), queries_for_a_trick(8)
    assert first == eighth
