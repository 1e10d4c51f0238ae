#!/usr/bin/env python3
"""Hearts under load, beside boardgame.io. It needs PostgreSQL and npm. The last line is JSON.

`ratio` is our moves a second over boardgame.io's, flat out. `p99_ms`, `rss_mb` and `cpu_growth`
are from the large paced run, and `lost` is from all of ours.
"""

import asyncio
import gc
import json
import os
import resource
import shutil
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from drivers import Browser, Player, RivalClient, Table
from postgres import Cluster, free_port, new_database
from servers import Server

FEW_TABLES, PACE = 50, 50
WARM_UP_SECONDS = 3


@dataclass
class Run:
    moves_a_second: float
    cpu_ms: float
    p50_ms: float
    p99_ms: float
    rss_mb: float
    bytes_a_move: float
    made: int
    lost: int

    def show(self, name: str) -> "Run":
        print(
            f"{name:34}{self.moves_a_second:6.0f} moves/s{self.cpu_ms:7.2f} ms CPU a move"
            f"   to the last watcher {self.p50_ms:.0f} ms, p99 {self.p99_ms:.0f} ms"
            f"   {self.rss_mb:.0f} MB   {self.bytes_a_move:,.0f} bytes a move   lost {self.lost}",
            flush=True,
        )
        return self


async def play(tables: Sequence[Table], seconds: float, pace: float | None) -> None:
    """Flat out, or at random moments. A paced move is timed from its moment, however late."""
    start, rng = time.perf_counter(), Random(0)
    moments: list[list[float]] = [[] for _ in tables]
    for _ in range(round(seconds * (pace or 0))):
        rng.choice(moments).append(start + rng.uniform(0, seconds))

    async def keep_playing(table: Table, own_moments: list[float]) -> None:
        while not pace and not table.lost and time.perf_counter() < start + seconds:
            await table.move(time.perf_counter())
        for moment in sorted(own_moments):
            await asyncio.sleep(moment - time.perf_counter())
            await table.move(moment)

    await asyncio.gather(*map(keep_playing, tables, moments))


async def measure(seated: list[list[Player]], pid: int, seconds: float, pace: float | None) -> Run:
    tables, server = [Table(players) for players in seated], psutil.Process(pid)
    for table in tables:
        await table.sit()
    await play(tables, WARM_UP_SECONDS, pace)
    warm_up = sum(len(table.waits) for table in tables)
    for table in tables:
        table.waits, table.received = [], 0
    gc.freeze()  # A pause of the driver's own would be taken for the server's.
    started, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    await play(tables, seconds, pace)
    took, cpu = time.perf_counter() - started, sum(server.cpu_times()[:2]) - cpu
    waits = [1000 * wait for table in tables for wait in table.waits]
    run = Run(
        moves_a_second=len(waits) / took,
        cpu_ms=1000 * cpu / len(waits),
        p50_ms=median(waits),
        p99_ms=quantiles(waits, n=100)[-1],
        rss_mb=sum(each.memory_info().rss for each in [server, *server.children(True)]) / 1e6,
        bytes_a_move=sum(table.received for table in tables) / len(waits),
        made=warm_up + len(waits),
        lost=sum(table.lost for table in tables),
    )
    await asyncio.gather(*(table.leave() for table in tables))
    return run


def ours(tables: int, seconds: float, pace: float | None = None, **env: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), **env)
        sessions = server.ask("seat_hearts", tables)
        before = server.ask("count_hearts_moves")
        with server:
            seated: list[list[Player]] = [
                [Browser(server.url, match, each) for each in sessions[match]] for match in sessions
            ]
            run = asyncio.run(measure(seated, server.process.pid, seconds, pace))
        print(server.log.read_text(), end="")
        run.lost += max(0, run.made - (server.ask("count_hearts_moves") - before))
    return run


@contextmanager
def installed_rival() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("rival"), folder, dirs_exist_ok=True)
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
            run = asyncio.run(measure(seated, node.pid, seconds, None))
            assert not run.lost, "Waiting for a lost move would have counted against its speed."
            return run
        finally:
            node.terminate()


def main(seconds: float, turns: int, many_tables: int) -> dict[str, float]:
    mine, theirs = [], []
    with Cluster() as cluster, installed_rival() as folder:
        for _ in range(turns):  # By turns, so that both meet the same moods of the machine.
            mine.append(ours(FEW_TABLES, seconds).show("Cardsite on SQLite"))
            theirs.append(rival(folder, new_database(cluster.url), seconds).show("boardgame.io"))
        shared = ours(FEW_TABLES, seconds, DATABASE_URL=new_database(cluster.url))
        shared.show("Cardsite on PostgreSQL")
    few, many = (
        ours(tables, 3 * seconds, PACE).show(f"Cardsite, {tables} tables, paced")
        for tables in (FEW_TABLES, many_tables)
    )
    speed, to_beat = (median(run.moves_a_second for run in runs) for runs in (mine, theirs))
    return {
        "ratio": round(speed / to_beat, 2),
        "postgresql_ratio": round(shared.moves_a_second / to_beat, 2),
        "p99_ms": round(many.p99_ms, 1),
        "rss_mb": round(many.rss_mb),
        "cpu_growth": round(many.cpu_ms / few.cpu_ms, 2),
        "lost": sum(run.lost for run in (*mine, shared, few, many)),
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of each flat-out run")
    parser.add_argument("--turns", type=int, default=5, help="flat-out runs of each")
    parser.add_argument("--tables", type=int, default=500, help="in the large run")
    given = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(json.dumps(main(given.seconds, given.turns, given.tables)))
