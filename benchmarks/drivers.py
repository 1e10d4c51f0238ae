"""Socket clients that play on Cardsite or on boardgame.io, and the code that drives both."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 30
"""Seconds, after which a move that not everyone has seen counts as lost."""
REGION = re.compile(r' id="([^"]+)"[^>]* data-region>(.*?)<!--end-->', re.DOTALL)
COPY = re.compile(r"=(\d+),(\d+)>")
SYNC = re.compile(r'data-version="(\d+)"(?:.*?name="turn" value="(\d*)")?')


class Player:
    """A client that tracks the table's version, and knows a legal move when it is on turn."""

    socket: ClientConnection
    version = -1

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.url, self.headers = url, headers

    async def connect(self) -> None:
        self.socket = await connect(
            self.url,
            additional_headers=self.headers,
            compression=None,
            ping_interval=None,
            proxy=None,
        )

    async def hear(self, message: str) -> None:
        raise NotImplementedError

    def move(self) -> str | None:
        raise NotImplementedError


class Page(Player):
    """Keeps the regions of a live page up to date, as `patches.js` does."""

    def __init__(self, site: str, path: str, session: str) -> None:
        url = f"{site.replace('http', 'ws')}{path}socket/?patches"
        super().__init__(url, {"Origin": site, "Cookie": f"sessionid={session}"})
        self.regions: dict[str, str] = {}

    async def hear(self, message: str) -> None:
        if message.startswith('<div id="table" '):
            self.regions = dict(REGION.findall(message))
        elif message and not message.startswith("<"):
            self._patch(message)

    def _patch(self, message: str) -> None:
        heading, _, body = message.partition("\n")
        names = heading.split()
        known = "<|>".join([self.regions[name] for name in names]).split("<")

        def copy(found: re.Match[str]) -> str:
            first = int(found[1])
            return "<".join(known[first : first + int(found[2])])

        self.regions.update(zip(names, COPY.sub(copy, body).split("<|>"), strict=True))

    def move(self) -> str | None:
        return None


class Browser(Page):
    """At a table. It can play Hearts."""

    _turn = ""

    def __init__(self, site: str, match: str, session: str) -> None:
        super().__init__(site, f"/matches/{match}/", session)

    async def hear(self, message: str) -> None:
        await super().hear(message)
        if sync := SYNC.search(self.regions.get("sync", "")):
            self.version, self._turn = int(sync[1]), sync[2]

    def move(self) -> str | None:
        if not self._turn:
            return None
        hand = self.regions["controls"]
        if passable := re.findall(r'name="cards" value="(..)"', hand):
            return json.dumps({"turn": [self._turn], "cards": passable[:3]})
        legal = re.findall(r'id="card-(..)" class="held legal"', hand)
        return json.dumps({"turn": [self._turn], "card": legal[:1]})


class RivalClient(Player):
    """Speaks just enough Socket.IO."""

    _state: Any = None

    def __init__(self, site: str, match: str, seat: int, secret: str) -> None:
        super().__init__(f"{site.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket", {})
        self._match, self._seat, self._secret = match, str(seat), secret

    async def hear(self, message: str) -> None:
        if message == "2":
            await self.socket.send("3")
        elif message.startswith("0"):
            await self.socket.send("40/tricks,")
        elif message.startswith("40"):
            await self.socket.send(_event("sync", self._match, self._seat, self._secret, 4))
        elif message.startswith("42"):
            kind, _, body, *_ = json.loads(message.partition(",")[2])
            if kind in ("sync", "update"):
                self._state = body["state"] if kind == "sync" else body
                self.version = self._state["_stateID"]

    def move(self) -> str | None:
        if self._state["ctx"]["currentPlayer"] != self._seat:
            return None
        mover = {"playerID": self._seat, "credentials": self._secret}
        play = {"type": "play", "args": self._state["G"]["legal"][:1], **mover}
        action = {"type": "MAKE_MOVE", "payload": play}
        return _event("update", action, self.version, self._match, self._seat)


def _event(*args: object) -> str:
    return f"42/tricks,{json.dumps(args)}"


@dataclass
class Table:
    players: Sequence[Player]
    waits: list[float] = field(default_factory=list)
    """Seconds from when each move was due to when its last watcher had it."""
    lost: int = 0
    received: int = 0
    _heard: asyncio.Event = field(default_factory=asyncio.Event)

    async def sit(self) -> None:
        for player in self.players:
            await player.connect()
        self._readers = [asyncio.create_task(self._read(player)) for player in self.players]
        await self._all_see(0)

    async def move(self, due: float) -> None:
        async with asyncio.timeout(PATIENCE):
            while not any(player.move() for player in self.players):  # A deal is being played out.
                self._heard.clear()
                await self._heard.wait()
        version = max(player.version for player in self.players)
        mover, move = next((each, move) for each in self.players if (move := each.move()))
        await mover.socket.send(move)
        try:
            await self._all_see(version + 1)
            self.waits.append(time.perf_counter() - due)
        except TimeoutError:
            self.lost += 1

    async def leave(self) -> None:
        for reader, player in zip(self._readers, self.players, strict=True):
            reader.cancel()
            player.socket.transport.close()

    async def _read(self, player: Player) -> None:
        async for message in player.socket:
            self.received += len(message)
            await player.hear(str(message))
            self._heard.set()

    async def _all_see(self, version: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while any(player.version < version for player in self.players):
                self._heard.clear()
                await self._heard.wait()
