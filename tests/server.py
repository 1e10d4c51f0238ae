"""Real servers and commands, on the kind of database that the tests are run on."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from benchmarks import servers
from benchmarks.postgres import new_database
from benchmarks.servers import MANAGE, ROOT

__all__ = ["MANAGE", "ROOT", "QuickServer", "Server", "database_of", "environment", "run"]


@cache
def database_of(data):
    """Where the tests run on PostgreSQL, each data folder gets a database of its own."""
    cluster = os.environ.get("TEST_DATABASE_URL")
    return new_database(cluster) if cluster else ""


def environment(data, **more):
    return servers.environment(data, **{"DATABASE_URL": database_of(data), **more})


def run(*args, data, stdin=None, **env):
    return subprocess.run(
        [*MANAGE, *args], env=environment(data, **env), input=stdin, capture_output=True, timeout=60
    )


class Server(servers.Server):
    def __init__(self, folder, *args, **more):
        super().__init__(folder, *args, **{"DATABASE_URL": database_of(folder / "data"), **more})


@cache
def migrated_database():
    with tempfile.TemporaryDirectory() as data:
        assert run("migrate", data=data, DATABASE_URL="").returncode == 0
        return Path(data, "cardsite.sqlite3").read_bytes()


class QuickServer(Server):
    """For tests that are about neither the first start nor passwords."""

    def __init__(self, folder, **more):
        quick = {"DJANGO_SETTINGS_MODULE": "tests.quick_settings", "PYTHONPATH": str(ROOT)}
        super().__init__(folder, **quick, **more)
        if not self.env["DATABASE_URL"]:
            self.data.mkdir(exist_ok=True)
            (self.data / "cardsite.sqlite3").write_bytes(migrated_database())
