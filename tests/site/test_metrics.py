import asyncio
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, transaction
from django.utils import timezone
from prometheus_client.openmetrics import parser as openmetrics
from prometheus_client.parser import text_string_to_metric_families

from cardsite import environment
from games.hosting.metrics import collectors
from games.jobs import runner
from games.live import routing
from games.models import Job
from games.tables import overload
from games.tables.errors import StaleTurn
from games.tables.play import play
from tests.helpers import first_move, settle, start, throw, win_rps

KEY = {"Authorization": "Bearer s3cret"}


@pytest.fixture(autouse=True)
def _metrics_on(settings, db):
    settings.CARDSITE_METRICS_TOKEN = "s3cret"


@pytest.fixture
def scrape(client):
    def scrape(name, **labels):
        """The sum of the samples that have these labels, or None if there are none."""
        families = text_string_to_metric_families(client.get("/metrics", headers=KEY).text)
        samples = [each for family in families for each in family.samples if each.name == name]
        values = [each.value for each in samples if labels.items() <= each.labels.items()]
        return sum(values) if values else None

    return scrape


@pytest.mark.parametrize("sent", ["", "Bearer ", "Bearer s3cret"])
def test_without_a_token_set_there_is_no_such_page(client, settings, sent):
    settings.CARDSITE_METRICS_TOKEN = ""
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 404


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer s3cre", "Bearer é", "Token s3cret"])
def test_nothing_but_the_token_opens_it(client_of, root, sent):
    response = client_of(root).get("/metrics", headers={"Authorization": sent})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_each_server_of_a_closed_site_is_scraped_directly(client, settings, configure):
    configure(members_only=True)
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["cards.example.org"], True
    accept = {"Accept": "application/openmetrics-text;version=1.0.0"}
    response = client.get("/metrics", headers=KEY | accept | {"Host": "10.0.0.11:8000"})
    names = [each.name for each in openmetrics.text_string_to_metric_families(response.text)]
    assert "cardsite_moves" in names
    assert "no-store" in response["Cache-Control"]
    assert client.post("/metrics", headers=KEY).status_code == 405


def test_a_token_that_no_header_could_carry_is_refused(monkeypatch):
    monkeypatch.setenv("CARDSITE_METRICS_TOKEN", "clé secrète")
    with pytest.raises(ImproperlyConfigured, match="ASCII"):
        environment.metrics_token()


def test_moves_are_counted_and_timed_by_who_made_them(scrape, client, ann, bob, wait):
    def counts():
        moves = [scrape("cardsite_moves_total", by=by) for by in ("player", "bot", "clock")]
        return [*moves, scrape("cardsite_move_seconds_count")]

    before, seconds = counts(), scrape("cardsite_move_seconds_sum", game="rps")
    match = win_rps(ann, bob)
    throw(start("rps", ann, options={"wins": 1}), ann, "rock")
    assert scrape("cardsite_moves_total", by="player") == before[0] + 3
    start("poker", ann, bob, clock=30)
    for _ in range(2):
        wait(minutes=2)
        settle()
    players, bots, clocks, timed = (now - then for now, then in zip(counts(), before, strict=True))
    assert (players, bots > 0, clocks > 0, timed) == (3, True, True, players + bots + clocks)
    assert scrape("cardsite_move_seconds_sum", game="rps") > seconds
    text = client.get("/metrics", headers=KEY).text
    assert match not in text
    assert "Ann" not in text


def test_a_move_that_is_refused_or_rolled_back_is_not_counted(scrape, ann, bob):
    match, before = start("rps", ann, bob), scrape("cardsite_moves_total")
    with pytest.raises(StaleTurn):
        play(match, ann, 7, first_move(match, ann))
    with transaction.atomic():
        throw(match, ann, "rock")
        transaction.set_rollback(True)
    assert scrape("cardsite_moves_total") == before


def test_a_bot_is_in_the_queue_from_when_it_is_due_until_it_moves(scrape, ann, settings, wait):
    settings.CARDSITE_BOT_DELAY = 5
    start("hearts", ann)
    assert scrape("cardsite_bot_queue") == 0
    wait(minutes=1)
    assert scrape("cardsite_bot_queue") == 3
    assert 0 < scrape("cardsite_oldest_bot_move_age_seconds") < 60
    settle()
    assert scrape("cardsite_bot_queue") == scrape("cardsite_oldest_bot_move_age_seconds") == 0


def test_a_job_is_only_as_old_as_it_is_overdue(scrape, wait):
    now, year = timezone.now(), timedelta(days=365)
    Job.objects.create(name="a", is_periodic=True, created_at=now - year, run_at=now + year)
    Job.objects.create(name="b", created_at=now - year, run_at=None, failed_at=now)
    assert (scrape("cardsite_oldest_job_age_seconds"), scrape("cardsite_failed_jobs")) == (0, 1)
    Job.objects.create(name="c", created_at=now - year, run_at=now)
    wait(seconds=90)
    assert (scrape("cardsite_oldest_job_age_seconds"), scrape("cardsite_job_queue")) == (90, 1)
    runner.claim_next()
    assert scrape("cardsite_oldest_job_age_seconds") == 0


def test_a_socket_is_counted_while_it_is_open_however_it_ends(scrape, monkeypatch):
    seen = []

    class Faulty:
        def __init__(self, *args):
            pass

        async def serve(self):
            collectors.read_gauges()
            [gauge] = collectors.SOCKETS.collect()
            seen.extend(each.value for each in gauge.samples if each.labels["kind"] == "rooms")
            raise OSError("gone")

    async def nothing(*args):
        pass

    monkeypatch.setattr(routing, "_consumer", lambda *args: Faulty)
    with pytest.raises(OSError, match="gone"):
        asyncio.run(routing.sockets({"path": "/rooms/abc/socket/"}, nothing, nothing))
    assert (seen, scrape("cardsite_sockets", kind="rooms")) == ([1], 0)


def test_a_servers_own_metrics_outlast_its_database(scrape, monkeypatch):
    def fail(*args):
        raise OperationalError

    assert scrape("cardsite_database_up") == 1
    monkeypatch.setattr(collectors, "_queue", fail)
    assert (scrape("cardsite_database_up"), scrape("cardsite_job_queue")) == (0, None)
    assert scrape("cardsite_sockets") == 0


def test_a_full_site_shows_its_waits_and_counts_what_it_refuses(scrape, ann):
    before = scrape("cardsite_tables_refused_total")
    assert scrape("cardsite_full") == 0
    overload.load.delays[overload.Queue.BOTS].note(2)
    overload.load.hear("load 0 1")
    with pytest.raises(overload.SiteFull):
        start("rps", ann)
    assert (scrape("cardsite_full"), scrape("cardsite_tables_refused_total")) == (1, before + 1)
    assert scrape("cardsite_longest_wait_seconds", queue="bots") == 2
