#!/usr/bin/env python3
"""Counts a server's open files while it answers mixed requests and tables play over sockets.

The server may open only 256 files. The last line is JSON. The exit status is 1 if anything failed,
or if the count grew.
"""

import asyncio
import json
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from typing import Any

import psutil
from drivers import Browser, Table
from postgres import Cluster, new_database
from servers import MANAGE, Server

DATABASES = ("sqlite", "postgresql")
LIMIT = 256
CLIENTS = 16
ROUNDS = 10
"""The files are counted after each round, when no request is under way."""
HANG_UPS = 0.1
"""The share of clients that close their connection without reading the answer."""
ALLOWED_GROWTH = 20
"""A pool may open a connection late, up to its size."""
CSRF = "a" * 32
REQUESTS = [
    ("GET", "/", 200),
    ("GET", "/healthz", 200),
    ("GET", "/history.csv", 200),
    ("GET", "/leaderboards/", 200),
    ("GET", "/nowhere/", 404),
    ("GET", "/static/games/connection.js", 200),
    ("GET", "/matches/{}/", 200),
    ("GET", "/api/v1/matches/{}/", 200),
    ("POST", "/matches/{}/chat/", 302),
]


class Run:
    def __init__(self, server: Server, seated: dict[str, list[str]]) -> None:
        self.server, self.seated, self.rng = server, seated, Random(0)
        self.process = psutil.Process(server.process.pid)
        self.failed = self.peak = 0

    async def measure(self, requests: int) -> dict[str, Any]:
        tables = [
            Table([Browser(self.server.url, match, session) for session in sessions])
            for match, sessions in self.seated.items()
        ]
        for table in tables:
            await table.sit()
        counts = []
        for _ in range(ROUNDS):
            numbers = iter(range(requests // ROUNDS))
            clients = asyncio.gather(
                *(asyncio.to_thread(self._ask_in_turn, numbers) for _ in range(CLIENTS))
            )
            await asyncio.gather(clients, *(each.move(time.perf_counter()) for each in tables))
            counts.append(await self._count_at_rest())
        for table in tables:
            await table.leave()
        return {
            "requests": requests,
            "sockets": sum(len(table.players) for table in tables),
            "errors": self.failed + sum(table.lost for table in tables),
            "logged": len(self.server.log.read_text().splitlines()),
            "files": counts,
            "peak": self.peak,
            "growth": max(counts) - counts[0],
        }

    def _ask_in_turn(self, numbers: Iterator[int]) -> None:
        for _ in numbers:
            try:
                is_right = self._ask()
            except (OSError, HTTPException):
                is_right = False
            self.failed += not is_right

    def _ask(self) -> bool:
        method, path, status = self.rng.choice(REQUESTS)
        match = self.rng.choice(list(self.seated))
        headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"sessionid={self.rng.choice(self.seated[match])}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
        }
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=60)) as client:
            client.request(method, path.format(match), "text=Hi" * (method == "POST"), headers)
            self.peak = max(self.peak, self.process.num_fds())
            if self.rng.random() < HANG_UPS:
                time.sleep(self.rng.uniform(0, 0.1))
                return True
            response = client.getresponse()
            response.read()
            return response.status == status

    async def _count_at_rest(self) -> int:
        """Count the open files, once the server has closed the connections that clients have
        left."""
        before = None
        while (count := self.process.num_fds()) != before:
            before = count
            await asyncio.sleep(0.05)
        return count


def run(database: str, requests: int, tables: int) -> dict[str, Any]:
    with ExitStack() as stack:
        folder, env = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if database == "postgresql":
            env = {"DATABASE_URL": new_database(stack.enter_context(Cluster()).url)}
        # Without -S or -H, ulimit sets both limits, so the server can't raise its own.
        limited = ["sh", "-c", f'ulimit -n {LIMIT} && exec "$@"', "sh", *MANAGE]
        server = Server(folder, limited, **env)
        seated = server.ask("seat_hearts", tables)
        with server, asyncio.Runner() as runner:
            runner.get_loop().set_default_executor(ThreadPoolExecutor(CLIENTS))
            return runner.run(Run(server, seated).measure(requests))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append", help="by default, both")
    parser.add_argument("--requests", type=int, default=5000)
    parser.add_argument("--tables", type=int, default=13, help="each has four sockets")
    given = parser.parse_args()
    results = {
        name: run(name, given.requests, given.tables) for name in given.database or DATABASES
    }
    print(json.dumps(results))
    sys.exit(
        any(
            each["errors"] or each["logged"] or each["growth"] > ALLOWED_GROWTH
            for each in results.values()
        )
    )
