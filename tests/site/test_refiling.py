"""The weekly and monthly boards follow the site's zone, and pass the audit all through a change."""

import pytest

from games.jobs import runner
from games.models import Filing, Job, Match, SiteSettings, Tally
from games.models.standing import Opponents, Period
from games.moderation import rulings
from games.ratings import refiling
from games.records.audit import audit
from games.records.leaderboards import by_wins
from games.registry import GAMES
from tests.daily.conftest import set_time  # noqa: F401
from tests.helpers import at_once, win_rps

pytestmark = pytest.mark.usefixtures("db", "set_time")

NEW_YORK = "America/New_York"
EVENING = "2031-09-01 01:00"
"""A Monday in UTC. In New York it is still Sunday, and August."""


@pytest.fixture
def evening(set_time, ann, bob, monkeypatch):  # noqa: F811
    """Ann has won three matches, and a job moves only one."""
    monkeypatch.setattr(refiling, "MOST_MOVED", 1)
    set_time(EVENING)
    return [win_rps(ann, bob) for _ in range(3)]


def wins(player):
    return dict(Tally.objects.filter(player=player).values_list("period", "wins"))


def waiting():
    return Job.objects.filter(name=refiling.refile_boards.name)


def run_one_job():
    others = Job.objects.exclude(pk__in=waiting())
    runner.run(runner.claim_next(skip={job.name for job in others}))
    assert list(audit()) == []


def run_the_rest():
    while waiting().exists():
        run_one_job()


def test_an_evenings_match_moves_to_its_own_week_and_month(evening, configure, ann):
    assert wins(ann) == {"2031-W36": 3, "2031-09": 3, "all": 3}
    configure(time_zone=NEW_YORK)
    assert list(audit()) == []
    run_one_job()
    assert wins(ann) == {"2031-W35": 1, "2031-W36": 2, "2031-08": 1, "2031-09": 2, "all": 3}
    run_the_rest()
    assert wins(ann) == {"2031-W35": 3, "2031-08": 3, "all": 3}
    boards = [by_wins(GAMES["rps"], Opponents.PEOPLE, period) for period in Period]
    assert [board.place_of(ann).row.wins for board in boards] == [3, 3, 3]


def test_matches_may_finish_and_be_voided_on_the_way(evening, configure, ann, bob, root):
    configure(time_zone=NEW_YORK)
    run_one_job()
    for match in (evening[0], evening[2]):  # One has been moved, and the other hasn't.
        rulings.void(root, Match.objects.get(pk=match), "Agreed")
        win_rps(ann, bob)
        assert list(audit()) == []
    run_the_rest()
    assert wins(ann) == {"2031-W35": 3, "2031-08": 3, "all": 3}


def test_a_server_that_has_not_heard_of_the_change_counts_in_the_new_zone(
    evening, configure, ann, bob, monkeypatch
):
    configure(time_zone=NEW_YORK)
    run_the_rest()
    monkeypatch.setattr(SiteSettings, "_last_read", SiteSettings())
    assert SiteSettings.current().time_zone == "UTC"
    win_rps(ann, bob)
    assert wins(ann) == {"2031-W35": 4, "2031-08": 4, "all": 4}


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo"])
def test_the_zone_may_change_again_on_the_way(evening, configure, ann, zone):
    configure(time_zone=NEW_YORK)
    run_one_job()
    configure(time_zone=zone)
    run_the_rest()
    assert wins(ann) == {"2031-W36": 3, "2031-09": 3, "all": 3}
    assert Filing.stored().is_all_in(zone)


def test_results_that_stay_where_they_are_are_passed_over(evening, configure, ann, monkeypatch):
    monkeypatch.setattr(refiling, "MOST_READ", 2)
    rows = set(Tally.objects.values_list())
    configure(time_zone="Europe/Berlin")
    run_one_job()
    assert Filing.stored().moved == 2
    run_the_rest()
    assert set(Tally.objects.values_list()) == rows


def test_a_week_ends_at_the_sites_midnight_when_the_clocks_change(configure, set_time, ann, bob):  # noqa: F811
    configure(time_zone="Europe/Berlin")
    run_the_rest()
    for moment in ("2031-03-23 23:00", "2031-03-30 21:59", "2031-03-30 22:00", "2031-03-31 22:00"):
        set_time(moment)
        win_rps(ann, bob)
    assert wins(ann) == {"2031-W13": 2, "2031-W14": 2, "2031-03": 3, "2031-04": 1, "all": 4}


def test_only_a_change_of_zone_asks_for_a_job_and_the_hourly_run_makes_up_for_a_lost_one(
    evening, configure, ann
):
    configure(name="The Club")
    assert not waiting().exists()
    SiteSettings.objects.update(time_zone=NEW_YORK)
    refiling.refile_boards()
    run_the_rest()
    assert wins(ann) == {"2031-W35": 3, "2031-08": 3, "all": 3}


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_no_result_is_lost_when_matches_finish_beside_two_servers_jobs(
    evening, configure, ann, bob, cyd
):
    configure(time_zone=NEW_YORK)
    refiling.refile_boards.enqueue()
    at_once(
        runner.run_due_jobs,
        runner.run_due_jobs,
        lambda: [win_rps(ann, bob) for _ in range(3)],
        lambda: [win_rps(ann, cyd) for _ in range(3)],
    )
    assert (wins(ann), list(audit())) == ({"2031-W35": 9, "2031-08": 9, "all": 9}, [])
