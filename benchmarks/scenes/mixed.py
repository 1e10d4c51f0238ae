"""People against bots, poker rooms, chat, logins, API polls and record pages, all at once."""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from statistics import median, quantiles
from typing import Any

import psutil
from bustle import Size, bustling, prepared
from servers import Server
from visitors import Account

SETTLING_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mixed-tables", type=int, default=200)
    parser.add_argument("--mixed-seconds", type=float, default=60)
    parser.add_argument(
        "--mixed-workers", type=int, default=0, help="on PostgreSQL (default: SQLite)"
    )


def run(given: Namespace) -> dict[str, Any]:
    size = Size(given.mixed_tables)
    with prepared(size, given.mixed_workers) as (server, accounts):
        with server:
            figures, period = asyncio.run(_measure(server, size, accounts, given.mixed_seconds))
        log = server.log.read_text()
        moves = server.ask("time_moves", period)
    print(log, end="")
    for level, waits in sorted(moves["bots"].items()):
        _show(f"{level} bot", waits)
    return figures | {
        "mixed_moves_a_second": round(moves["count"] / given.mixed_seconds),
        "slowest_bot_s": round(max(map(max, moves["bots"].values())), 2),
        "experts_replaced": log.count("so the medium bot moves"),
        "mixed_timeouts": moves["timeouts"],
    }


async def _measure(
    server: Server, size: Size, accounts: list[Account], seconds: float
) -> tuple[dict[str, Any], tuple[float, float]]:
    process = psutil.Process(server.process.pid)
    async with bustling(server.url, size, accounts) as site:
        await asyncio.sleep(SETTLING_SECONDS)
        site.waits.clear()
        playing = site.playing
        start, before = time.time(), _cpu_times(process)
        await asyncio.sleep(seconds)
        after = _cpu_times(process)
        cores = [(used - before.get(each, 0)) / seconds for each, used in after.items()]
        rss = sum(each.memory_info().rss for each in after)
        period = start, time.time()
    print(f"Mixed, {size.tables} tables and {size.people} people")
    print(f"At a table: {playing} people at the start, and {site.playing} at the end")
    print("Cores used by each process:", *(f"{each:.2f}" for each in cores))
    for kind, waits in sorted(site.waits.items()):
        _show(kind, waits)
    return {
        "mixed_p50_ms": round(1000 * median(site.waits["move"]), 1),
        "mixed_p99_ms": round(1000 * _p99(site.waits["move"]), 1),
        "mixed_cores": round(sum(cores), 2),
        "mixed_rss_mb": round(rss / 1e6),
        "tables_refused": site.troubles["refused"],
        "lost": site.troubles["lost"],
    }, period


def _cpu_times(server: psutil.Process) -> dict[psutil.Process, float]:
    return {each: sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True))}


def _p99(waits: list[float]) -> float:
    return quantiles(waits, n=100, method="inclusive")[-1] if len(waits) > 1 else waits[0]


def _show(kind: str, waits: list[float]) -> None:
    middle, p99, most = (1000 * each(waits) for each in (median, _p99, max))
    print(
        f"  {kind:14}{len(waits):6}   median {middle:5.0f} ms   p99 {p99:5.0f}   most {most:5.0f}"
    )
