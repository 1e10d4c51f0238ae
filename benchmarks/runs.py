"""One timed run of tables that play, and what it cost the server."""

import asyncio
import gc
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from drivers import Browser, Player, Table
from postgres import Cluster, new_database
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
    """Play flat out, or at random moments. A paced move is timed from when it was due."""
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


def cpu_seconds(pids: Sequence[int]) -> float:
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


def rss_mb(pids: Sequence[int]) -> float:
    """With their child processes."""
    parents = [psutil.Process(pid) for pid in pids]
    children = [child for each in parents for child in each.children(recursive=True)]
    return sum(each.memory_info().rss for each in [*parents, *children]) / 1e6


async def measure(
    seated: Sequence[Sequence[Player]], pids: Sequence[int], seconds: float, pace: float | None
) -> Run:
    tables = [Table(players) for players in seated]
    for table in tables:
        await table.sit()
    await play(tables, WARM_UP_SECONDS, pace)
    warm_up = sum(len(table.waits) for table in tables)
    for table in tables:
        table.waits, table.received = [], 0
    gc.freeze()  # A pause of the driver's own would be taken for the server's.
    started, cpu = time.perf_counter(), cpu_seconds(pids)
    await play(tables, seconds, pace)
    took, cpu = time.perf_counter() - started, cpu_seconds(pids) - cpu
    waits = [1000 * wait for table in tables for wait in table.waits]
    run = Run(
        moves_a_second=len(waits) / took,
        cpu_ms=1000 * cpu / len(waits),
        p50_ms=median(waits),
        p99_ms=quantiles(waits, n=100)[-1],
        rss_mb=rss_mb(pids),
        bytes_a_move=sum(table.received for table in tables) / len(waits),
        made=warm_up + len(waits),
        lost=sum(table.lost for table in tables),
    )
    await asyncio.gather(*(table.leave() for table in tables))
    return run


class SeatedSite:
    """Tables of Hearts and their players. Seating them is slow, so each run gets a copy."""

    def __init__(self, tables: int, cluster: Cluster | None = None, spectators: int = 0) -> None:
        self._cluster, self._folder = cluster, tempfile.TemporaryDirectory()
        self._env = {"CARDSITE_SECRET_KEY": secrets.token_hex(32)}
        if cluster:
            self._env["DATABASE_URL"] = new_database(cluster.url)
        self._original = Server(Path(self._folder.name), **self._env)
        self._sessions: dict[str, list[str]] = self._original.ask("seat_hearts", tables)
        if spectators:  # Of the first table.
            next(iter(self._sessions.values())).extend(self._original.ask("log_in", spectators))
        self._moves = self._original.ask("count_hearts_moves")

    def run(
        self, seconds: float, pace: float | None = None, servers: int = 1, split: bool = False
    ) -> Run:
        """Several servers take the tables in turn, or if they are `split`, each table's seats."""
        with self._copy(servers) as copies:
            with ExitStack() as running:
                urls = [running.enter_context(server).url for server in copies]
                seated = [
                    [
                        Browser(urls[(number + seat * split) % servers], match, session)
                        for seat, session in enumerate(sessions)
                    ]
                    for number, (match, sessions) in enumerate(self._sessions.items())
                ]
                pids = [server.process.pid for server in copies]
                run = asyncio.run(measure(seated, pids, seconds, pace))
            print(copies[0].log.read_text(), end="")
            run.lost += max(0, run.made - (copies[0].ask("count_hearts_moves") - self._moves))
        return run

    @contextmanager
    def _copy(self, servers: int) -> Iterator[list[Server]]:
        env = self._env.copy()
        if self._cluster:
            original = env["DATABASE_URL"].rpartition("/")[2]
            env["DATABASE_URL"] = new_database(self._cluster.url, original)
        with tempfile.TemporaryDirectory() as folder:
            copies = [Server(Path(folder), **env) for _ in range(servers)]
            shutil.copytree(self._original.data, copies[0].data)
            yield copies


@cache
def on_sqlite(tables: int, spectators: int = 0) -> SeatedSite:
    return SeatedSite(tables, spectators=spectators)
