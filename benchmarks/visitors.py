"""The people and programs of the mixed scene, each of whom acts at a pace of their own."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from aiohttp import ClientSession
from drivers import PATIENCE, Browser, Page
from websockets.asyncio.client import connect

THINKING = {"hearts": (1, 5), "poker": (2, 8)}
"""The least and most seconds that a person takes over a move."""
LENGTHS = {"hearts": {"deals": 4}, "poker": {"hands": 30}}
BETWEEN_MATCHES, BETWEEN_LINES = 5, 60
"""Seconds, on average."""
LINE = "Nicely played, I thought you had nothing."
TOKEN_KEY_LENGTH = 15
CALLS = 0.6
"""How often a person who faces a bet calls it. Otherwise they fold."""


class Account(NamedTuple):
    name: str
    session: str
    token: str


@dataclass
class Site:
    """A server as its visitors meet it, and what they have timed there."""

    url: str
    http: ClientSession
    rng: Random = field(default_factory=lambda: Random(0))
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Seconds, by the kind of thing that was waited for."""
    troubles: Counter[str] = field(default_factory=Counter)
    playing: int = 0
    """How many people have a table open now."""

    async def api(self, kind: str, account: Account | None, route: str, body: object = None) -> Any:
        """With a body, it is a POST. It waits and asks again if the site says that it is full."""
        headers = {"Authorization": f"Token {account.token}"} if account else {}
        method, url = "GET" if body is None else "POST", f"{self.url}/api/v1/{route}"
        while True:
            started = time.perf_counter()
            async with self.http.request(method, url, json=body, headers=headers) as response:
                answer = await response.json()
            if response.ok:
                self.waits[kind].append(time.perf_counter() - started)
                return answer
            assert answer["code"] == "site_full", (route, answer)
            self.troubles["refused"] += 1
            await asyncio.sleep(int(response.headers["Retry-After"]))

    async def page(self, kind: str, account: Account, path: str) -> None:
        started, cookie = time.perf_counter(), {"Cookie": f"sessionid={account.session}"}
        async with self.http.get(self.url + path, headers=cookie) as response:
            await response.read()
        assert response.status == 200, (path, response.status)
        self.waits[kind].append(time.perf_counter() - started)

    async def pause(self, seconds: float) -> None:
        """For so long on average, as between arrivals that have nothing to do with each other."""
        await asyncio.sleep(self.rng.expovariate(1 / seconds))


class PokerPage(Page):
    """At a match or in a room. It never raises."""

    def __init__(self, site: str, path: str, session: str, rng: Random) -> None:
        super().__init__(site, path, session)
        self._rng = rng

    def move(self) -> str | None:
        sync = self.regions.get("sync", "")
        turn, match = _field(sync, "turn"), _field(sync, "match")
        if not turn:
            return None
        action = "check" if 'value="check"' in self.regions["controls"] else "call"
        if action == "call" and self._rng.random() > CALLS:
            action = "fold"
        return json.dumps({"turn": turn, "action": action, **({"match": match} if match else {})})


def _field(message: str, name: str) -> str:
    found = re.search(rf'name="{name}" value="([^"]*)"', message)
    return found[1] if found else ""


@dataclass
class Person:
    """They play on a page, over its socket. All else is done through the API."""

    site: Site
    account: Account
    match: str = ""

    async def play_the_bots(self, game: str, level: str) -> None:
        """One match after another."""
        site, session = self.site, self.account.session
        terms = {"game": game, "options": LENGTHS[game], "bots": 3, "bot_level": level}
        while True:
            self.match = (await site.api("new table", self.account, "matches/", terms))["id"]
            path = f"/matches/{self.match}/"
            await site.page("table's page", self.account, path)
            page = (
                Browser(site.url, self.match, session)
                if game == "hearts"
                else PokerPage(site.url, path, session, site.rng)
            )
            await self._play(page, game, until=f"{path}rematch/")
            await site.pause(BETWEEN_MATCHES)

    async def play_in_room(self, room: str) -> None:
        site, path = self.site, f"/rooms/{room}/"
        await site.page("table's page", self.account, path)
        page = PokerPage(site.url, path, self.account.session, site.rng)
        await asyncio.gather(self._play(page, "poker"), self._chat_and_rebuy(room))

    async def _chat_and_rebuy(self, room: str) -> None:
        while True:
            await self.site.pause(BETWEEN_LINES)
            seen = await self.site.api("chat", self.account, f"rooms/{room}/chat/", {"text": LINE})
            states = {each["name"]: each["state"] for each in seen["players"]}
            if states[self.account.name] == "busted":
                await self.site.api("rebuy", self.account, f"rooms/{room}/buy/", {})

    async def _play(self, page: Page, game: str, until: str | None = None) -> None:
        """Until the page holds that text."""
        headers = page.headers
        async with connect(
            page.url, additional_headers=headers, compression=None, ping_interval=None, proxy=None
        ) as page.socket:
            self.site.playing += 1
            while not (until and any(until in each for each in page.regions.values())):
                await (self._take_turn(page, game) if page.move() else _read(page))
            self.site.playing -= 1

    async def _take_turn(self, page: Page, game: str) -> None:
        """A move is timed from the end of the person's thinking until their page shows it made."""
        thinking = self.site.rng.uniform(*THINKING[game])
        due = time.perf_counter() + thinking
        with suppress(TimeoutError):
            async with asyncio.timeout(thinking):
                while True:
                    await _read(page)
        if (move := page.move()) is None:
            return
        await page.socket.send(move)
        try:
            async with asyncio.timeout(PATIENCE):
                while _turn_of(page.move()) == _turn_of(move):
                    await _read(page)
            self.site.waits["move"].append(time.perf_counter() - due)
        except TimeoutError:
            self.site.troubles["lost"] += 1


async def _read(page: Page) -> None:
    await page.hear(str(await page.socket.recv()))


def _turn_of(move: str | None) -> object:
    fields = json.loads(move or "{}")
    return fields.get("match"), fields.get("turn")


async def hold_room(people: Sequence[Person]) -> None:
    """A cash game of Hold'em, with a medium bot and an expert."""
    host, *guests = people
    site = host.site
    room = (await site.api("new table", host.account, "rooms/", {"seats": len(people) + 2}))["id"]
    for guest in guests:
        await site.api("setting up", guest.account, f"rooms/{room}/join/", {})
    for level in ("medium", "expert"):
        await site.api("setting up", host.account, f"rooms/{room}/bots/", {"level": level})
    await site.api("setting up", host.account, f"rooms/{room}/start/", {})
    await asyncio.gather(*(person.play_in_room(room) for person in people))


async def poll(person: Person) -> None:
    """A program that reads this person's match once a second."""
    while True:
        second = asyncio.create_task(asyncio.sleep(1))
        if person.match:
            await person.site.api("API read", person.account, f"matches/{person.match}/")
        await second


async def browse(site: Site, account: Account, paths: Sequence[str], seconds: float) -> None:
    for path in cycle(paths):
        await site.pause(seconds)
        await site.page("record page", account, path)


async def log_in(site: Site, account: Account, password: str, seconds: float) -> None:
    """Each login hashes a password at full strength. Its token is then given up."""
    while True:
        await site.pause(seconds)
        credentials = {"name": account.name, "password": password}
        token = (await site.api("login", None, "tokens/", credentials))["token"]
        url, headers = f"{site.url}/api/v1/tokens/", {"Authorization": f"Token {token}"}
        async with site.http.delete(f"{url}{token[:TOKEN_KEY_LENGTH]}/", headers=headers) as gone:
            assert gone.ok, gone.status
