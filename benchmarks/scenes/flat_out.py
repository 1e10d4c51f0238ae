"""Fifty tables play flat out, on SQLite, on PostgreSQL and on boardgame.io. It needs npm."""

import asyncio
import json
import os
import shutil
import subprocess
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from drivers import Player, RivalClient
from postgres import Cluster, free_port, new_database
from runs import FEW_TABLES, Run, SeatedSite, measure, on_sqlite
from servers import ROOT


def run(given: Namespace) -> dict[str, Any]:
    """Each ratio is our median moves a second over boardgame.io's."""
    sqlite, theirs, postgresql = [], [], []
    with Cluster() as cluster, installed_rival() as folder:
        on_postgresql = SeatedSite(FEW_TABLES, cluster)
        for _ in range(given.turns):  # By turns, so that all meet the same moods of the machine.
            sqlite.append(on_sqlite(FEW_TABLES).run(given.seconds).show("Cardsite on SQLite"))
            beside = rival(folder, new_database(cluster.url), given.seconds)
            theirs.append(beside.show("boardgame.io"))
            postgresql.append(on_postgresql.run(given.seconds).show("Cardsite on PostgreSQL"))
    return {
        "ratio": round(_speed(sqlite) / _speed(theirs), 2),
        "ratio_turns": _ratios(sqlite, theirs),
        "postgresql_ratio": round(_speed(postgresql) / _speed(theirs), 2),
        "postgresql_ratio_turns": _ratios(postgresql, theirs),
        "bytes_per_move": round(median(each.bytes_a_move for each in sqlite)),
        "lost": sum(each.lost for each in (*sqlite, *postgresql)),
    }


def _speed(runs: list[Run]) -> float:
    return median(each.moves_a_second for each in runs)


def _ratios(mine: list[Run], theirs: list[Run]) -> list[float]:
    pairs = zip(mine, theirs, strict=True)
    return [round(one.moves_a_second / other.moves_a_second, 2) for one, other in pairs]


@contextmanager
def installed_rival() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "benchmarks/rival", folder, dirs_exist_ok=True)
        install = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit"]
        subprocess.run(install, cwd=folder, check=True)
        yield Path(folder)


def rival(folder: Path, database: str, seconds: float) -> Run:
    port = free_port()
    site, command = f"http://127.0.0.1:{port}", ["node", "server.js", database, str(port)]

    def post(path: str, **body: object) -> Any:
        data, kind = json.dumps(body).encode(), {"Content-Type": "application/json"}
        request = Request(f"{site}/games/tricks/{path}", data, kind)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    def sit(match: str, seat: int) -> Player:
        joined = post(f"{match}/join", playerID=str(seat), playerName=f"Player {seat}")
        return RivalClient(site, match, seat, joined["playerCredentials"])

    env = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as node:
        try:
            assert node.stdout
            assert node.stdout.readline() == "Listening on 127.0.0.1\n"
            matches = [post("create", numPlayers=4)["matchID"] for _ in range(FEW_TABLES)]
            seated = [[sit(match, seat) for seat in range(4)] for match in matches]
            run = asyncio.run(measure(seated, [node.pid], seconds, None))
            assert not run.lost, "Waiting for a lost move would have counted against its speed."
            return run
        finally:
            node.terminate()
