"""A prepared query gives what the ORM gives for the same queryset."""

from datetime import timedelta

import pytest
from django.core.exceptions import FieldError
from django.db.models import Count
from django.utils import timezone

from games.models import Match, Player, Round, Seat
from games.prepared import prepared
from tests.helpers import start


def columns(row):
    return row and {name: value for name, value in vars(row).items() if name != "_state"}


def test_instances_are_the_orms_and_take_one_query(ann, bob, django_assert_num_queries):
    def seats(match_id):
        rows = Seat.objects.filter(match=match_id).select_related("match", "player")
        return rows.annotate(rounds=Count("match__rounds")).order_by("position")

    def in_full(rows):
        return [list(map(columns, (seat, seat.match, seat.player))) for seat in rows]

    query = prepared(seats)
    for match in (start("hearts", ann, bob), start("rps", bob), "unknown"):
        with django_assert_num_queries(1):
            found = in_full(query(match))
        assert found == in_full(seats(match))


def test_each_call_reads_afresh_and_only_the_first_builds(ann, bob):
    built = []

    @prepared
    def named(name):
        built.append(name)
        return Player.objects.filter(name=name, is_active=True)

    assert (named("Ann"), named("Bob")) == ([ann], [bob])
    Player.objects.filter(pk=ann.pk).update(is_active=False)
    assert named("Ann") == []
    assert named("Bob")[0] is not named("Bob")[0]
    assert len(built) == 1


@pytest.mark.parametrize(("names", "flat"), [(["created_at"], True), (["private", "pk"], False)])
def test_values_and_times_are_converted_both_ways(ann, wait, names, flat):
    def made(until, since):
        rows = Match.objects.filter(created_at__range=(since, until)).order_by("created_at")
        return rows.values_list(*names, flat=flat)

    query, first = prepared(made), timezone.now()
    for _ in range(3):
        start("rps", ann)
        wait(hours=1)
    for hours in range(3):
        bounds = first + timedelta(hours=hours), first
        assert query(*bounds) == list(made(*bounds))
        assert len(query(*bounds)) == hours + 1


def test_each_model_has_a_query_of_its_own(ann):
    match = start("rps", ann)
    query = prepared(lambda model, match_id: model.objects.filter(match=match_id))
    assert [type(row) for row in query(Seat, match)] == [Seat, Seat]
    assert [type(row) for row in query(Round, match)] == [Round]


@pytest.mark.parametrize(
    "build", [Player.objects.values, lambda: Player.objects.prefetch_related("seats")]
)
def test_a_queryset_that_would_come_out_differently_is_refused(db, build):
    with pytest.raises(TypeError, match="prepared"):
        prepared(build)()


def test_an_argument_that_does_not_reach_the_database_is_refused(db):
    with pytest.raises(TypeError, match="value of a lookup"):
        prepared(lambda name: Player.objects.filter(name=f"{name}"))("Ann")


def test_none_is_refused_since_the_orm_would_write_another_query_for_it(db):
    with pytest.raises(FieldError):
        prepared(lambda player_id: Seat.objects.filter(player=player_id))(None)
