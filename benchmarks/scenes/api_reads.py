"""Programs read their matches over HTTP, from today's code and from release 0.1.0 by turns.

Both servers start from one site, which the release makes. In each step every table makes a move,
which isn't timed, and then each of its four players reads it once. So no answer is given twice.
"""

import asyncio
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil
import release
from runs import FEW_TABLES
from servers import Server

CONNECTIONS = 16
STEPS_A_TURN = 2
SEAT_PROGRAMS = f"""
import json, sys
sys.path.append("benchmarks")
from inside import Player, Seat, make_token, seat_hearts
seat_hearts({FEW_TABLES})
Player.objects.update(is_bot=True)
print(json.dumps([(seat.match_id, make_token(seat.player)) for seat in Seat.objects.all()]))
"""
"""For the release's shell. It prints each player's match and token."""


class Call(NamedTuple):
    match: str
    token: str
    move: object = None

    def encode(self) -> bytes:
        body = json.dumps(self.move) if self.move else ""
        method, action = ("POST", "moves/") if body else ("GET", "")
        lines = [f"{method} /api/v1/matches/{self.match}/{action} HTTP/1.1", "Host: 127.0.0.1"]
        lines += [f"Authorization: Token {self.token}", "Accept: */*", "Accept-Encoding: gzip"]
        if body:
            lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        return "\r\n".join([*lines, "", body]).encode()


async def ask(port: int, calls: Sequence[Call]) -> dict[Call, bytes]:
    """Each answer, still compressed. A client library would take more time than the server does."""
    waiting, answers = iter(calls), {}

    async def keep_asking() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for call in waiting:
            writer.write(call.encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            assert head.startswith(b"http/1.1 200"), head
            length = int(head.partition(b"content-length:")[2].split()[0])
            answers[call._replace(move=None)] = await reader.readexactly(length)
        writer.close()

    await asyncio.gather(*(keep_asking() for _ in range(CONNECTIONS)))
    return answers


class Site:
    def __init__(self, name: str, server: Server, reads: Sequence[Call]) -> None:
        self.name, self.port, self.reads = name, server.port, reads
        self.process = psutil.Process(server.process.pid)
        self.seen: dict[Call, Any] = {}
        self.seconds = self.cpu_seconds = 0.0
        self.read()

    def move(self) -> None:
        moves = {
            call.match: call._replace(move={"turn": seen["turn"], "move": seen["default_move"]})
            for call, seen in self.seen.items()
            if seen["turn"]
        }
        asyncio.run(ask(self.port, list(moves.values())))

    def read(self) -> None:
        started, cpu = time.perf_counter(), sum(self.process.cpu_times()[:2])
        answers = asyncio.run(ask(self.port, self.reads))
        self.seconds += time.perf_counter() - started
        self.cpu_seconds += sum(self.process.cpu_times()[:2]) - cpu
        seen = {call: json.loads(gzip.decompress(body)) for call, body in answers.items()}
        assert all(seen[call] != self.seen.get(call) for call in seen), "A match stood still."
        self.seen = seen

    def take_turn(self, steps: int) -> tuple[float, float]:
        """Reads a second, and the server's milliseconds of CPU for each."""
        self.seconds = self.cpu_seconds = 0
        for _ in range(steps):
            self.move()
            self.read()
        count = steps * len(self.reads)
        speed, cpu_ms = count / self.seconds, 1000 * self.cpu_seconds / count
        print(f"{self.name:34}{speed:6.0f} reads/s{cpu_ms:7.2f} ms CPU a read", flush=True)
        return speed, cpu_ms


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--read-steps", type=int, default=STEPS_A_TURN, help="in a turn of reads")


def run(given: Namespace) -> dict[str, Any]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        code = release.unpack(folder / "release")
        before = Server(code, [sys.executable, str(code / "manage.py")], PYTHONPATH=str(code))
        today = Server(folder)
        before.data.mkdir()
        shell = [*before.command, "shell", "--verbosity=0", "--command", SEAT_PROGRAMS]
        seated = json.loads(subprocess.check_output(shell, cwd=code, env=before.env))
        shutil.copytree(before.data, today.data)
        reads = [Call(match, token) for match, token in seated]
        sites = [
            Site(name, stack.enter_context(server), reads)
            for name, server in (("Cardsite", today), ("Release 0.1.0", before))
        ]
        turns = [[site.take_turn(given.read_steps) for site in sites] for _ in range(given.turns)]
        print(today.log.read_text(), before.log.read_text(), sep="", end="")
    ratios = [ours[0] / theirs[0] for ours, theirs in turns]
    return {
        "api_read_ratio": round(median(ratios), 2),
        "api_read_ratios": [round(each, 2) for each in ratios],
        "api_reads_a_second": round(median(ours[0] for ours, _ in turns)),
        "api_read_cpu_ms": round(median(ours[1] for ours, _ in turns), 2),
    }
