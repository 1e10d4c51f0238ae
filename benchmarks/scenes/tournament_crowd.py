"""A league of 64 plays its first round, while `--watchers` others have its page open."""

import asyncio
import gc
import tempfile
import time
from argparse import Namespace
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median
from typing import Any

from crowd import Crowd
from drivers import PATIENCE, Page
from runs import cpu_seconds, rss_mb
from servers import Server

ENTRANTS = 64
SETTLING_SECONDS = 2
"""After each change, so that all that follows from it has reached the pages before the next."""


class Onlooker(Page):
    received = 0
    changed_at: float | None = None
    """When the tables on its page first changed, since this was last cleared."""

    async def follow(self) -> None:
        async for message in self.socket:
            before = self.regions.get("tables")
            self.received += len(message)
            await self.hear(str(message))
            if self.changed_at is None and self.regions.get("tables") != before:
                self.changed_at = time.perf_counter()


def run(given: Namespace) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        tokens = server.ask("make_entrants", ENTRANTS)
        sessions = server.ask("log_in", given.watchers)
        with server:
            figures = asyncio.run(watch(server, tokens, sessions, 2 * given.seconds))
        print(server.log.read_text(), end="")
    print(f"One tournament, {given.watchers} onlookers: {figures}", flush=True)
    return {f"tournament_crowd_{name}": figure for name, figure in figures.items()}


async def watch(
    server: Server, tokens: list[str], sessions: list[str], seconds: float
) -> dict[str, float]:
    """A change is timed from its last throw until the last page shows it."""
    crowd, pids = Crowd([server]), [server.process.pid]
    route = await open_league(crowd, tokens)
    pages = [Onlooker(server.url, f"/{route}", session) for session in sessions]
    readers = []
    for page in pages:
        await page.connect()
        readers.append(asyncio.create_task(page.follow()))
    await all_changed(pages)
    gc.freeze()
    waits, received = [], sum(page.received for page in pages)
    started, cpu = time.perf_counter(), cpu_seconds(pids)
    async for thrown_at in score(crowd, route, tokens):
        waits.append(1000 * (await all_changed(pages) - thrown_at))
        if (took := time.perf_counter() - started) > seconds:
            break
    received = sum(page.received for page in pages) - received
    figures = {
        "median_ms": round(median(waits)),
        "worst_ms": round(max(waits)),
        "cores": round((cpu_seconds(pids) - cpu) / took, 2),
        "bytes": round(received / len(waits) / len(pages)),
        "rss_mb": round(rss_mb(pids)),
    }
    for reader, page in zip(readers, pages, strict=True):
        reader.cancel()
        page.socket.transport.close()
    return figures


async def open_league(crowd: Crowd, tokens: list[str]) -> str:
    """Returns its route, once the tables of its first round are open."""
    terms = {"name": "Benchmark", "game": "rps", "format": "league", "options": {"wins": 2}}
    made = await crowd.ask(tokens[0], "tournaments/", terms | {"clock": 300})
    route = f"tournaments/{made['id']}/"
    for token in tokens:
        await crowd.ask(token, f"{route}join/", {})
    await crowd.ask(tokens[0], f"{route}start/", {})
    while not (await crowd.ask(tokens[0], route))["rounds"]:
        await asyncio.sleep(0.2)
    return route


async def score(crowd: Crowd, route: str, tokens: list[str]) -> AsyncIterator[float]:
    """At one table after another, someone wins a round and then the match. Yields each moment."""
    waiting: dict[str, str] = {}
    for token in tokens:
        match = (await crowd.ask(token, route))["match"]
        if (rival := waiting.setdefault(match, token)) == token:
            continue
        for turn in "01":
            for thrower, choice in ((rival, "rock"), (token, "paper")):
                thrown_at, move = time.perf_counter(), {"turn": turn, "move": {"choice": choice}}
                await crowd.ask(thrower, f"matches/{match}/moves/", move)
            yield thrown_at


async def all_changed(pages: list[Onlooker]) -> float:
    """Returns when the last of them did."""
    async with asyncio.timeout(PATIENCE):
        while any(page.changed_at is None for page in pages):
            await asyncio.sleep(0.1)
    last = max(page.changed_at or 0 for page in pages)
    await asyncio.sleep(SETTLING_SECONDS)
    for page in pages:
        page.changed_at = None
    return last
