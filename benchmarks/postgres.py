#!/usr/bin/env python3
"""A throwaway PostgreSQL cluster on loopback.

As a program, it runs the given command with TEST_DATABASE_URL pointing at such a cluster.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

import psycopg


def programs() -> Path | None:
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def new_database(url: str, template: str = "template1") -> str:
    """The address of a database beside this one. It is empty, or a copy of the one named."""
    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


class Cluster:
    def __enter__(self) -> Self:
        self._folder, self._port = Path(tempfile.mkdtemp(prefix="cardsite-postgres-")), free_port()
        password = secrets.token_hex(16)
        (self._folder / "password").write_text(password)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        logins = "--username=cardsite", "--auth=scram-sha-256", "--pwfile=password"
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--no-locale", *logins)
        self.url = f"postgresql://cardsite:{password}@127.0.0.1:{self._port}/postgres"
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int:
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k '' -N 200"
        self._run("pg_ctl", "start", "--log=log", "--options", options)

    def crash(self) -> None:
        """Stop without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *args: str) -> None:
        folder = programs() or sys.exit("PostgreSQL isn't installed.")
        command = [str(folder / program), "--pgdata=data", *args]
        subprocess.run(
            command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True
        )


if __name__ == "__main__":
    with Cluster() as cluster:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": cluster.url})
    sys.exit(status)
