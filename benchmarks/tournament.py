#!/usr/bin/env python3
"""A large league plays through the API, beside another table, and its server is killed twice.

The last line is JSON. The exit status is 1 if pairing was slow, or any of `FAULTS` was found.
"""

import asyncio
import json
import signal
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any

from crowd import Crowd, Refused
from postgres import Cluster, new_database
from servers import Server
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

LONGEST_PAIRING = 2
LONGEST_RUN = 1800
FAULTS = ("repeats", "lost", "mismatches")
KILLED_IN_PLAY, KILLED_IN_PAIRING = 2, 4
"""The rounds in which the server is killed."""
THINKING_SECONDS = 0.2
"""The pause before each move at the other table."""
QUIET_SECONDS = 2
"""The pause before each round, in which the other table is timed with nothing else going on."""


class League:
    def __init__(self, server: Server, tokens: list[str]) -> None:
        self.server, self.crowd = server, Crowd([server])
        self.organiser, self.bystander, *self.entrants = tokens
        self.requests: dict[int, tuple[float, float]] = {}
        """When the organiser's request to start each round began and ended."""
        self.quiet_spells: list[tuple[float, float]] = []
        self.other_moves: list[tuple[float, float]] = []
        """When each move at the other table began and ended, on the clock that the server uses
        too."""
        self.tables_at_kill = 0

    async def play(self, rounds: int) -> Any:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
        terms = {"name": "Benchmark", "game": "rps", "format": "league", "rounds": rounds}
        terms |= {"options": {"wins": 1}, "clock": 300, "break_seconds": None}
        made = await self.crowd.ask(self.organiser, "tournaments/", terms)
        self.route = f"tournaments/{made['id']}/"
        for token in self.entrants:
            await self.crowd.ask(token, f"{self.route}join/", {})
        async with asyncio.timeout(LONGEST_RUN), asyncio.TaskGroup() as playing:
            other_table = playing.create_task(self.keep_other_table())
            for token in self.entrants:
                playing.create_task(self.enter(token))
            for number in range(1, rounds + 1):
                shown = await self.run_round(number)
            other_table.cancel()
        return shown

    async def run_round(self, number: int) -> Any:
        began = time.time()
        await asyncio.sleep(QUIET_SECONDS)
        self.quiet_spells.append((began, began := time.time()))
        moves = len(self.crowd.accepted)
        starting = asyncio.create_task(self.start_round())
        if number == KILLED_IN_PAIRING:
            await asyncio.sleep(min(end - start for start, end in self.requests.values()) / 3)
            await asyncio.to_thread(self.kill, number)
            await starting
        else:
            await starting
            self.requests[number] = began, time.time()
        if number == KILLED_IN_PLAY:
            while len(self.crowd.accepted) < moves + len(self.entrants) // 2:
                await asyncio.sleep(0.01)
            await asyncio.to_thread(self.kill, number)
        while True:
            shown = await self.crowd.ask(self.organiser, self.route)
            if len(shown["rounds"]) < number:
                await self.start_round()  # In case the kill came before the request was stored.
            elif all(table["outcome"] != "playing" for table in shown["rounds"][-1]["tables"]):
                print(f"Round {number} has ended.", flush=True)
                return shown
            await asyncio.sleep(0.5)

    async def start_round(self) -> None:
        try:
            await self.crowd.ask_once(self.organiser, f"{self.route}start/", {})
        except Refused as refusal:
            if refusal.args[0] != "round_in_play":
                raise

    def kill(self, number: int) -> None:
        self.server.stop(signal.SIGKILL)
        if number == KILLED_IN_PAIRING:
            self.tables_at_kill = self.server.ask("count_opened_tables", number)
        self.server.start()

    async def enter(self, token: str) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                async with self.socket(token, self.route) as socket:
                    async for text in socket:
                        tournament = json.loads(text)["tournament"]
                        if tournament["status"] == "finished":
                            return
                        if tournament["match"]:
                            await self.crowd.play(tournament["match"], token)
            await asyncio.sleep(self.crowd.rng.uniform(0.2, 1))

    async def keep_other_table(self) -> None:
        """Play a built-in bot at another table, and time the answer to each move."""
        while True:
            terms = {"game": "rps", "options": {"wins": 50}, "bots": 1, "bot_level": "easy"}
            match = await self.crowd.ask(self.bystander, "matches/", terms)
            with suppress(OSError, WebSocketException):
                async with self.socket(self.bystander, f"matches/{match['id']}/") as socket:
                    await self.time_moves(socket, match["id"])

    async def time_moves(self, socket: Any, match_id: str) -> None:
        sent_at, answered = 0.0, None
        async for message in (json.loads(text) async for text in socket):
            if message["type"] == "accepted":
                self.other_moves.append((sent_at, time.time()))
            elif message["match"]["status"] != "playing":
                return
            elif (turn := message["match"]["turn"]) not in (None, answered):
                await asyncio.sleep(THINKING_SECONDS)
                move = self.crowd.sent[f"{match_id} 0 {turn}"] = {"choice": "rock"}
                sent_at, answered = time.time(), turn
                await socket.send(json.dumps({"turn": turn, "move": move}))

    def socket(self, token: str, route: str) -> connect:
        address = f"ws://127.0.0.1:{self.server.port}/api/v1/{route}socket/"
        return connect(address, additional_headers={"Authorization": f"Token {token}"}, proxy=None)

    def waits_ms(self, spells: list[tuple[float, float]]) -> dict[str, int]:
        """The waits for the other table's moves that were sent during these periods."""
        waits = [
            1000 * (answered - sent)
            for sent, answered in self.other_moves
            if any(start <= sent <= end for start, end in spells)
        ] or [0]
        return {"moves": len(waits), "median": round(median(waits)), "worst": round(max(waits))}


def run(entrants: int, rounds: int, database: str) -> dict[str, Any]:
    with ExitStack() as stack:
        folder, env = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if database == "postgresql":
            cluster = stack.enter_context(Cluster())
            env = {"DATABASE_URL": new_database(cluster.url), "CARDSITE_SECRET_KEY": "cup" * 20}
        server = Server(folder, host="127.0.0.1", **env)
        league = League(server, server.ask("make_entrants", entrants + 2))
        with server:
            shown = asyncio.run(league.play(rounds))
        found, opened = server.ask("read_everything"), server.ask("read_round_openings")
    pairings = [(asked, opened[number - 1]) for number, (asked, _) in league.requests.items()]
    for mismatch in found["mismatches"]:
        print(mismatch)
    tables = [table for each in shown["rounds"] for table in each["tables"]]
    met = Counter(pair for table in tables for pair in combinations(sorted(table["names"]), 2))
    sent, stored = league.crowd.sent, found["moves"]
    lost_moves = sum(stored.get(key) != sent[key] for key in league.crowd.accepted)
    lost_tables = rounds * (entrants // 2) - sum(each["outcome"] == "played" for each in tables)
    return {
        "entrants": entrants,
        "pairing_s": round(max(end - start for start, end in pairings), 2),
        "pairings_s": [round(end - start, 2) for start, end in pairings],
        "answer_s": round(max(end - start for start, end in league.requests.values()), 2),
        "repeats": met.total() - len(met),
        "lost": lost_moves + abs(lost_tables),
        "mismatches": len(found["mismatches"]),
        "moves": len(league.crowd.accepted),
        "tables_open_at_kill": league.tables_at_kill,
        "other_table_quiet_ms": league.waits_ms(league.quiet_spells),
        "other_table_pairing_ms": league.waits_ms(pairings),
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    given = parser.parse_args()
    result = run(given.entrants, given.rounds, given.database)
    print(json.dumps(result))
    sys.exit(result["pairing_s"] >= LONGEST_PAIRING or any(result[name] for name in FAULTS))
