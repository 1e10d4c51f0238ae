"""Each server has its own memory, so clearing that stands for moving to another server."""

from contextlib import suppress

import pytest
from django.db import connection

from games import limits
from games.accounts.tasks import clear_expired_counts
from games.models import RateCount
from tests.helpers import at_once

GUARDING_ACCOUNTS = [limits.LOG_IN, limits.SIGN_UP, limits.GUEST, limits.CLAIM, limits.RESET]


@pytest.fixture(autouse=True)
def _limits_on(settings, db):
    settings.CARDSITE_RATE_LIMITS = True
    limits.counts.reset()
    yield
    limits.counts.reset()


def on_a_new_server(limit, request):
    limits.counts.reset()
    limit.hit(request)


@pytest.mark.postgresql
@pytest.mark.parametrize("limit", GUARDING_ACCOUNTS, ids=lambda limit: str(limit.what))
def test_a_limit_holds_across_servers_until_its_time_is_up(limit, rf, wait):
    rate, request = limits.parse(limit.rate), rf.get("/")
    for _ in range(rate.amount):
        on_a_new_server(limit, request)
    wait(seconds=rate.get_expiry() - 7)
    with pytest.raises(limits.TooFast, match="in 7 seconds"):
        on_a_new_server(limit, request)
    limit.hit(rf.get("/", REMOTE_ADDR="192.0.2.1"))
    wait(seconds=7)
    on_a_new_server(limit, request)
    assert [row.hits for row in RateCount.objects.all()] == [1, 1]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_servers_that_count_at_once_lose_nothing(rf, monkeypatch):
    monkeypatch.setattr(limits._limiter, "hit", lambda *args: True)
    limit = limits.Limit("tries", "3/hour", site_wide=True)

    def is_let_in():
        with suppress(limits.TooFast):
            limit.hit(rf.get("/"))
            return True

    assert at_once(*[is_let_in] * 6).count(True) == 3


@pytest.mark.postgresql
def test_only_expired_counts_are_cleared_and_none_holds_an_address(rf, wait):
    limits.LOG_IN.hit(rf.get("/"))
    limits.SIGN_UP.hit(rf.get("/"))
    wait(minutes=2)
    clear_expired_counts()
    assert "127.0.0.1" not in RateCount.objects.get().key


@pytest.mark.postgresql
def test_on_a_full_disk_each_server_goes_by_its_own_count(rf):
    with connection.cursor() as cursor:
        cursor.execute("""
            CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER fail BEFORE INSERT ON games_ratecount EXECUTE FUNCTION fail()
        """)
    for _ in range(10):
        limits.RESET.hit(rf.get("/"))
    with pytest.raises(limits.TooFast):
        limits.RESET.hit(rf.get("/"))
    assert not RateCount.objects.exists()


def test_a_move_and_any_count_on_sqlite_cost_no_query(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        for limit in [limits.MOVE, *(GUARDING_ACCOUNTS if connection.vendor == "sqlite" else [])]:
            limit.hit(rf.get("/"))
