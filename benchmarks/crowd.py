"""The programs that play through the crash benchmark."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from random import Random
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from servers import Server
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException


class Refused(Exception):
    """Its arguments are the API's code, and the route."""


class Crowd:
    """Players who reconnect to any server, and send again a move that wasn't answered."""

    def __init__(self, servers: Sequence[Server]) -> None:
        self.servers, self.rng = servers, Random(0)
        self.sent: dict[str, Any] = {}
        """The moves that were sent, by match, seat and turn."""
        self.accepted: list[str] = []
        self.resent = 0
        self.goes_on = True

    async def ask(self, token: str, route: str, body: object = None) -> Any:
        """The API's answer, however many tries that takes. With a body, it is a POST."""
        while (answer := await self.ask_once(token, route, body)) is None:
            pass
        return answer

    async def ask_once(self, token: str, route: str, body: object = None) -> Any:
        """The API's answer, or None if it isn't known whether the request was carried out."""
        request = Request(
            f"{self.rng.choice(self.servers).url}/api/v1/{route}",
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Token {token}", "Content-Type": "application/json"},
        )

        def fetch() -> Any:
            try:
                with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
                    return json.load(answer)
            except HTTPError as error:
                if error.code == 503:
                    raise
                raise Refused(json.load(error)["code"], route) from None

        with suppress(OSError, HTTPException):
            return await asyncio.to_thread(fetch)
        return await asyncio.sleep(0.2)

    async def keep_table(self, match: str, tokens: Sequence[str]) -> None:
        while True:
            await asyncio.gather(*(self.play(match, token) for token in tokens))
            if not self.goes_on:
                return
            route = f"matches/{match}/rematch/"
            [match] = {(await self.ask(token, route, {}))["id"] for token in tokens}

    async def play(self, match: str, token: str) -> None:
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
