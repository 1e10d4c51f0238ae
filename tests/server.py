"""Real servers and commands, on the kind of database that the tests are run on."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from benchmarks import servers
from benchmarks.postgres import new_database
from benchmarks.servers import MANAGE, ROOT

__all__ = ["HUNG_SECONDS", "MANAGE", "ROOT", "QuickServer", "Server", "environment", "run"]


HUNG_SECONDS = 180
"""Some commands migrate a new database, which takes most of a minute under coverage."""
CLUSTER = os.environ.get("TEST_DATABASE_URL")
UNMEASURED = {"COVERAGE_PROCESS_CONFIG": ""}
_databases = {}


def database_of(data, is_migrated=False):
    """Where the tests run on PostgreSQL, each data folder gets a database of its own."""
    if CLUSTER and data not in _databases:
        template = [migrated_template()] if is_migrated else []
        _databases[data] = new_database(CLUSTER, *template)
    return _databases.get(data, "")


def environment(data, **more):
    return servers.environment(data, **{"DATABASE_URL": database_of(data), **more})


def run(*args, data, stdin=None, **env):
    command, env = [*MANAGE, *args], environment(data, **env)
    return subprocess.run(command, env=env, input=stdin, capture_output=True, timeout=HUNG_SECONDS)


class Server(servers.Server):
    def __init__(self, folder, *args, **more):
        super().__init__(folder, *args, **{"DATABASE_URL": database_of(folder / "data"), **more})


@cache
def migrated_database():
    with tempfile.TemporaryDirectory() as data:
        assert run("migrate", data=data, DATABASE_URL="", **UNMEASURED).returncode == 0
        return Path(data, "cardsite.sqlite3").read_bytes()


@cache
def migrated_template():
    with tempfile.TemporaryDirectory() as data:
        assert run("migrate", data=data).returncode == 0
        return database_of(data).rpartition("/")[2]


class QuickServer(Server):
    """A quicker server, for tests that are about neither the first start nor passwords."""

    def __init__(self, folder, **more):
        quick = {"DJANGO_SETTINGS_MODULE": "tests.quick_settings", "PYTHONPATH": str(ROOT)}
        database_of(folder / "data", is_migrated=True)
        super().__init__(folder, **quick, **more)
        if not self.env["DATABASE_URL"]:
            self.data.mkdir(exist_ok=True)
            (self.data / "cardsite.sqlite3").write_bytes(migrated_database())
