import gc
import os
import shutil
import sys
import threading
import time
from datetime import timedelta
from random import Random

import pytest
from cachetools import LRUCache
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone, translation
from hypothesis import settings

from benchmarks.postgres import new_database
from games import transactions
from games.models import Player, SiteSettings, site
from games.tables import bots, cache, dealing, overload
from tests import workers
from tests.helpers import committing
from tests.server import CLUSTER, migrated_file, migrated_template

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")
workers.hurry()

SLOWEST = (
    *("api/test_live_server", "browser/", "commands/", "real_server", "test_packaging"),
    *("release/", "test_contract", "rooms/test_evenings", "test_seed", "test_reasons", "api/"),
)
"""Parts of files' paths. These go first, so that none is left running alone at the end."""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr[-1]}"
    return report


def pytest_collection_modifyitems(config, items):
    """Leave out what makes sense only on the other database."""
    other = "sqlite" if CLUSTER else "postgresql"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    items.sort(key=lambda item: [part not in item.parent.nodeid for part in SLOWEST])


def pytest_collection_finish():
    """As in `serve`, the collector is kept from scanning all that has been loaded."""
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """The run's one `migrate` goes on while the workers collect their tests."""
    threading.Thread(target=migrated_template if CLUSTER else migrated_file).start()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, django_db_use_migrations):
    """Each worker's database starts as a copy of the migrated one."""
    if not django_db_use_migrations:
        return
    if CLUSTER:
        connection.settings_dict["TEST"]["TEMPLATE"] = migrated_template()
    else:
        shutil.copyfile(migrated_file(), connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would delete SQLite's copy before using it. It goes with the data folder."""
    return not CLUSTER


@pytest.fixture
def postgresql():
    """The address of an empty database."""
    return new_database(CLUSTER)


def make_steady(monkeypatch):
    monkeypatch.setattr(transactions, "LONGEST_SILENCE", "0")  # A test is one long transaction.
    monkeypatch.setattr(dealing, "seeds", Random(1))
    monkeypatch.setattr(bots, "chance", Random(2))
    monkeypatch.setattr(overload, "load", overload.Load())
    # A table that a test has cached is rolled back, and another test may reach the same version.
    tables = LRUCache(cache._tables.maxsize)
    tables.update(cache._tables)
    monkeypatch.setattr(cache, "_tables", tables)
    monkeypatch.setattr(cache, "_in_memory", cache._in_memory.copy())
    # Settings are read again only after a change, so that counts of queries are steady.
    monkeypatch.setattr(site, "FRESH_SECONDS", sys.maxsize)
    monkeypatch.setattr(SiteSettings, "_last_read", None)
    monkeypatch.setattr(SiteSettings, "_read_at", time.monotonic())


@pytest.fixture(autouse=True)
def _steady(monkeypatch):
    make_steady(monkeypatch)


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """For rows that all of a file's tests start from, like those of Django's `setUpTestData`.

    Each test's own changes are rolled back as usual, so none of the file's tests may really commit.
    The site's clock is stopped, so that the rows are as new for the last test as for the first.
    """
    now = timezone.now()
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock(), transaction.atomic():
        connection.atomic_blocks[-1]._from_testcase = True  # As Django marks a test's own.
        make_steady(patch)
        patch.setattr(timezone, "now", lambda: now)
        patch.setattr(dealing, "seeds", Random(0))  # So that no test's match has the same seed.
        yield
        transaction.set_rollback(True)


@pytest.fixture
def commits(db):
    """Every transaction of the test's is `committing`, so its tables are cached as a site's are."""
    with committing():
        yield


@pytest.fixture(autouse=True)
def _no_wait_for_the_disk(request):
    """After a test that really commits, Django refills its tables in dozens of commits.

    It then closes the connection, so the next test has the site's own setting again.
    """
    marker = request.node.get_closest_marker("django_db")
    is_marked = marker and marker.kwargs.get("transaction")
    if not CLUSTER and (is_marked or "transactional_db" in request.fixturenames):
        request.getfixturevalue("transactional_db")
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")


@pytest.fixture
def configure(db):
    def configure(**values):
        SiteSettings.objects.update_or_create(pk=1, defaults=values)
        return SiteSettings.current()

    return configure


@pytest.fixture(autouse=True)
def _from_the_rows(request, monkeypatch):
    if request.node.get_closest_marker("from_the_rows"):
        monkeypatch.setattr(cache, "find", lambda match_id: None)


@pytest.fixture
def _last_seat_has_the_button(monkeypatch):
    """Fixes the draw for poker's first button, for a test that names who moves when."""
    for module in ("games.poker.dealer", "games.records.deals"):
        monkeypatch.setattr(f"{module}.drawn_seat", lambda rng, seats: seats[-1])


@pytest.fixture
def wait(monkeypatch):
    """Stops the site's clock. Returns a function that moves it on."""
    now = timezone.now()

    def wait(**duration):
        nonlocal now
        now += timedelta(**duration)

    monkeypatch.setattr(timezone, "now", lambda: now)
    return wait


@pytest.fixture
def other_language(monkeypatch):
    """German numbers, and a made-up catalogue that puts each message in «guillemets»."""
    catalogue = {
        "gettext": lambda message: f"«{message}»",
        "pgettext": lambda context, message: f"«{message}»",
        "ngettext": lambda singular, plural, number: f"«{singular if number == 1 else plural}»",
    }
    for name, function in catalogue.items():
        monkeypatch.setattr(translation._trans, name, function)
    with translation.override("de"):
        yield


@pytest.fixture
def people(db):
    return [Player.objects.create_user(name) for name in ("Ann", "Bob", "Cyd", "Dee")]


@pytest.fixture
def ann(people):
    return people[0]


@pytest.fixture
def bob(people):
    return people[1]


@pytest.fixture
def cyd(people):
    return people[2]


@pytest.fixture
def client_of():
    def client_of(player):
        client = Client()
        if player:
            client.force_login(player)
        return client

    return client_of


@pytest.fixture
def root(db):
    return Player.objects.create_superuser("Root")


@pytest.fixture
def reviewer(db):
    reviewer = Player.objects.create_user("Reviewer", is_staff=True)
    reviewer.groups.add(Group.objects.get(name="Reviewers"))
    return reviewer
