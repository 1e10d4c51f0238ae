#!/usr/bin/env python3
"""Kills servers, or their database, while tables play, and then looks for any damage.

The last line is JSON. The exit status is 1 if a move or job was lost, doubled or left unfinished.
"""

import asyncio
import json
import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from postgres import Cluster, new_database
from servers import ROOT, Server
from tqdm import trange
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

SCENES = ("sqlite", "two-servers", "database")
LONGEST_FINISH = 600
"""Seconds for the matches to end in, once the killing has stopped."""
WITH_JOBS = {
    "DJANGO_SETTINGS_MODULE": "effects.settings",
    "PYTHONPATH": os.pathsep.join(map(str, [ROOT, ROOT / "benchmarks"])),
}


class Crowd:
    """Players who reconnect to any server, and send again a move that wasn't answered."""

    def __init__(self, servers: Sequence[Server]) -> None:
        self.servers, self.rng = servers, Random(0)
        self.sent: dict[str, Any] = {}
        """By match, seat and turn."""
        self.accepted: list[str] = []
        self.resent = 0
        self.goes_on = True

    async def keep_table(self, match: str, tokens: Sequence[str]) -> None:
        while True:
            await asyncio.gather(*(self._play(match, token) for token in tokens))
            if not self.goes_on:
                return
            [match] = {await self._rematch(match, token) for token in tokens}

    async def _play(self, match: str, token: str) -> None:
        unanswered: list[str] = []
        while True:
            url = f"ws://127.0.0.1:{self.rng.choice(self.servers).port}/matches/{match}/socket/"
            with suppress(OSError, WebSocketException):
                login = {"Authorization": f"Token {token}"}
                async with connect(url, additional_headers=login, proxy=None) as socket:
                    if await self._play_on(socket, unanswered):
                        return
            await asyncio.sleep(self.rng.uniform(0.05, 0.3))

    async def _play_on(self, socket: Any, unanswered: list[str]) -> bool:
        async def send(key: str) -> None:
            await socket.send(json.dumps({"turn": key.split()[-1], "move": self.sent[key]}))

        for key in unanswered:
            self.resent += 1
            await send(key)
        async for text in socket:
            message = json.loads(text)
            if message["type"] != "match":
                key = unanswered.pop(0)
                assert message.get("status") in (None, 409), message
                self.accepted += [key] * (message["type"] == "accepted")
                continue
            match = message["match"]
            if match["status"] != "playing":
                return True
            key = f"{match['id']} {match['seat']} {match['turn']}"
            if match["turn"] and key not in self.sent:
                throw = {"choice": self.rng.choice(["rock", "paper", "scissors"])}
                self.sent[key] = throw if match["game"] == "rps" else match["default_move"]
                unanswered.append(key)
                await send(key)
        return False

    async def _rematch(self, match: str, token: str) -> str:
        def ask() -> str:
            url = f"{self.rng.choice(self.servers).url}/api/v1/matches/{match}/rematch/"
            request = Request(url, headers={"Authorization": f"Token {token}"}, method="POST")
            with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
                return str(json.load(answer)["id"])

        while True:
            with suppress(OSError, HTTPException):
                return await asyncio.to_thread(ask)
            await asyncio.sleep(0.2)


async def storm(
    crowd: Crowd, seated: list[list[str]], strike: Callable[[], None], kills: int
) -> None:
    pairs = zip(seated[::2], seated[1::2], strict=True)
    playing = asyncio.gather(*(crowd.keep_table(a[0], [a[1], b[1]]) for a, b in pairs))
    for _ in trange(kills, leave=False, disable=None):
        moves = len(crowd.accepted)
        async with asyncio.timeout(60):  # Each blow must land in the middle of play.
            while len(crowd.accepted) == moves and not playing.done():
                await asyncio.sleep(0.02)
        await asyncio.sleep(crowd.rng.uniform(0, 1))
        await asyncio.to_thread(strike)
    crowd.goes_on = False
    await asyncio.wait_for(playing, LONGEST_FINISH)


def run(scene: str, tables: int, kills: int) -> dict[str, int]:
    with ExitStack() as stack:
        folder, env = Path(stack.enter_context(tempfile.TemporaryDirectory())), dict(WITH_JOBS)
        if scene != "sqlite":
            cluster = stack.enter_context(Cluster())
            env |= {"DATABASE_URL": new_database(cluster.url), "CARDSITE_SECRET_KEY": "crash" * 10}
        servers = [Server(folder, **env) for _ in range(1 if scene == "sqlite" else 2)]
        seated, crowd = servers[0].ask("seat_every_game", tables), Crowd(servers)
        for server in servers:
            stack.enter_context(server)

        def strike() -> None:
            if scene == "database":
                cluster.crash()
                cluster.start()
            else:
                victim = crowd.rng.choice(servers)
                victim.stop(signal.SIGKILL)
                victim.start()

        asyncio.run(storm(crowd, seated, strike, kills))
        jobs: dict[str, int] = servers[0].ask("count_jobs", LONGEST_FINISH)
        found = servers[0].ask("read_everything")
    stored = found["moves"]
    for mismatch in found["mismatches"]:
        print(mismatch)
    return {
        "kills": kills,
        "matches": len(found["statuses"]),
        "acknowledged": len(crowd.accepted),
        "sent_again": crowd.resent,
        "lost": sum(stored.get(key) != crowd.sent[key] for key in crowd.accepted),
        "twice": len(crowd.accepted) - len(set(crowd.accepted)) + len(stored.keys() - crowd.sent),
        "unfinished": sum(status != "finished" for status in found["statuses"]),
        "mismatches": len(found["mismatches"]),
        **jobs,
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scene", choices=SCENES, action="append", help="by default, all three")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--kills", type=int, default=50)
    given = parser.parse_args()
    results = {}
    for scene in given.scene or SCENES:
        results[scene] = run(scene, given.tables, given.kills)
        print(scene, results[scene], flush=True)
    faults = ("lost", "twice", "unfinished", "mismatches", "jobs_lost", "jobs_twice")
    totals = {name: sum(each[name] for each in results.values()) for name in faults}
    print(json.dumps(totals | results))
    sys.exit(any(totals.values()))
