"""One timed run of tables that play, and what it cost the server."""

import asyncio
import gc
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from drivers import Browser, Player, Table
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
