"""The mixed scene for half an hour, to see that memory, threads and open files stay flat."""

import asyncio
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

import psutil
from bustle import Size, bustling, prepared
from servers import Server
from visitors import Account

IS_LONG = True
SETTLING_MINUTES = 5
SAMPLES_A_MINUTE = 12


class Use(NamedTuple):
    """By the server and all of its worker processes."""

    rss_mb: float
    threads: float
    files: float


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--soak-tables", type=int, default=30)
    parser.add_argument("--soak-minutes", type=int, default=30)


def run(given: Namespace) -> dict[str, Any]:
    """Each figure is a pair: the first minute after the settling, and the last."""
    size = Size(given.soak_tables)
    with prepared(size, workers=0) as (server, accounts):
        with server:
            minutes, moves, lost = asyncio.run(_watch(server, size, accounts, given.soak_minutes))
        print(server.log.read_text(), end="")
    first, last = minutes[: SETTLING_MINUTES + 1][-1], minutes[-1]
    pairs = {f"soak_{name}": pair for name, *pair in zip(Use._fields, first, last, strict=True)}
    return pairs | {"soak_moves": moves, "lost": lost}


async def _watch(
    server: Server, size: Size, accounts: list[Account], length: int
) -> tuple[list[Use], int, int]:
    process, minutes = psutil.Process(server.process.pid), []
    async with bustling(server.url, size, accounts) as site:
        for minute in range(1, length + 1):
            samples = []
            for _ in range(SAMPLES_A_MINUTE):
                await asyncio.sleep(60 / SAMPLES_A_MINUTE)
                samples.append(_use(process))
            use = Use(*(round(median(column), 1) for column in zip(*samples, strict=True)))
            own = process.memory_info().rss / 1e6
            print(
                f"Minute {minute:2}: {use.rss_mb:.1f} MB ({own:.1f} in the server itself), "
                f"{use.threads:.0f} threads, {use.files:.0f} open files",
                flush=True,
            )
            minutes.append(use)
    return minutes, len(site.waits["move"]), site.troubles["lost"]


def _use(server: psutil.Process) -> Use:
    found = []
    for each in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            found.append((each.memory_info().rss / 1e6, each.num_threads(), each.num_fds()))
    return Use(*map(sum, zip(*found, strict=True)))
