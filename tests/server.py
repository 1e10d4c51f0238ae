"""Real servers and commands, on the kind of database that the tests are run on."""

import atexit
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg
from filelock import FileLock

from benchmarks import servers
from benchmarks.postgres import new_database
from benchmarks.servers import MANAGE, ROOT

__all__ = ["HUNG_SECONDS", "MANAGE", "ROOT", "QuickServer", "Server", "environment", "run"]


HUNG_SECONDS = 180
"""Some commands migrate a new database, which takes most of a minute under coverage."""
CLUSTER = os.environ.get("TEST_DATABASE_URL")
UNMEASURED = {"COVERAGE_PROCESS_CONFIG": ""}
_databases = {}

if "TEST_RUN_FOLDER" not in os.environ:
    os.environ["TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="cardsite-run-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_FOLDER"], ignore_errors=True)
RUN_FOLDER = Path(os.environ["TEST_RUN_FOLDER"])
"""The run's first process makes it, and pytest's workers share it."""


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


def wait_until(found):
    """Returns what it found."""
    deadline = time.monotonic() + HUNG_SECONDS
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Server(servers.Server):
    def __init__(self, folder, *args, **more):
        super().__init__(folder, *args, **{"DATABASE_URL": database_of(folder / "data"), **more})

    def database(self):
        """A connection of the test's own, which is far quicker than starting `shell`."""
        address, file = self.env["DATABASE_URL"], self.data / "cardsite.sqlite3"
        if address:
            return closing(psycopg.connect(address, options="-c timezone=UTC"))
        return closing(sqlite3.connect(file, 60))

    def change(self, statement):
        """Commits at once, since holding two tables' rows could deadlock with the server.

        Returns how many rows it changed.
        """
        with self.database() as database:
            count = database.execute(statement).rowcount
            database.commit()
        return count


def _once_a_run(name, make):
    """A file with the bytes that `make` returns. One process makes it while the others wait."""
    file = RUN_FOLDER / name
    with FileLock(f"{file}.lock"):
        if not file.exists():
            file.write_bytes(make())
    return file


def _migrate(data, address):
    done = run("migrate", data=data, DATABASE_URL=address, **UNMEASURED)
    assert done.returncode == 0, done.stderr.decode()


def migrated_file():
    """A SQLite database as the first `migrate` leaves it, to be copied."""

    def make():
        with tempfile.TemporaryDirectory() as data:
            _migrate(data, "")
            return Path(data, "cardsite.sqlite3").read_bytes()

    return _once_a_run("migrated.sqlite3", make)


def migrated_template():
    """The name of a PostgreSQL database as the first `migrate` leaves it, to be copied."""

    def make():
        with tempfile.TemporaryDirectory() as data:
            _migrate(data, address := new_database(CLUSTER))
            return address.rpartition("/")[2].encode()

    return _once_a_run("template", make).read_text()


def migrated_site(data, **env):
    """Spares a new site its first `migrate`, which takes several times as long as a start."""
    if not env.get("DATABASE_URL", database_of(data, is_migrated=True)):
        data.mkdir(exist_ok=True)
        shutil.copyfile(migrated_file(), data / "cardsite.sqlite3")


def benchmark(name, *args, timeout=600):
    """Runs one of the benchmarks. Its sites on SQLite start migrated."""
    command = [sys.executable, ROOT / f"benchmarks/{name}.py", *args]
    env = os.environ | {"BENCHMARK_MIGRATED": str(migrated_file())}
    return subprocess.run(command, env=env, capture_output=True, timeout=timeout)


class QuickServer(Server):
    """A quicker server, for tests that are about neither the first start nor passwords."""

    def __init__(self, folder, **more):
        quick = {"DJANGO_SETTINGS_MODULE": "tests.quick_settings", "PYTHONPATH": str(ROOT)}
        migrated_site(folder / "data", **more)
        super().__init__(folder, **quick, **more)
