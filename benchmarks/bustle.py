"""A site with everything going on at once, for the mixed scene and the soak."""

import asyncio
import gc
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from aiohttp import ClientSession, DummyCookieJar, TCPConnector
from postgres import Cluster, new_database
from servers import MANAGE, Server
from visitors import Account, Person, Site, browse, hold_room, log_in, poll

ARRIVING_SECONDS = 30
"""The tables open one by one, over this long."""
GAMES = ("hearts", "hearts", "poker")
LEVELS = ("easy", "medium", "expert")
PEOPLE_IN_A_ROOM = 4
PASSWORD = "a password for the benchmark"
RECORD_PAGES = (
    "/",
    "/history/?player=",
    "/leaderboards/",
    "/leaderboards/hearts/?board=wins",
    "/players/Player 0/",
)

Visit = Callable[[], Coroutine[Any, Any, None]]


class Size(NamedTuple):
    """Everything is in proportion to the number of tables."""

    tables: int

    @property
    def rooms(self) -> int:
        return self.tables // 10

    @property
    def against_bots(self) -> int:
        return self.tables - self.rooms

    @property
    def people(self) -> int:
        return self.against_bots + PEOPLE_IN_A_ROOM * self.rooms

    @property
    def pollers(self) -> int:
        return self.tables // 5

    @property
    def seconds_between_pages(self) -> float:
        return 100 / self.tables

    @property
    def seconds_between_logins(self) -> float:
        return 1000 / self.tables


@contextmanager
def prepared(size: Size, workers: int) -> Iterator[tuple[Server, list[Account]]]:
    """On SQLite, or with any `workers`, on PostgreSQL. The server has yet to start."""
    with ExitStack() as stack:
        env = {"CARDSITE_BOT_DELAY": ""}  # The bots pause as they do on a real site.
        if workers:
            env["DATABASE_URL"] = new_database(stack.enter_context(Cluster()).url)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = Server(folder, MANAGE, "127.0.0.1", **env)
        server.options = ["--workers", str(workers)] if workers > 1 else []
        accounts = server.ask("make_visitors", [size.people + 1, PASSWORD])
        yield server, [Account(*each) for each in accounts]


@asynccontextmanager
async def bustling(url: str, size: Size, accounts: list[Account]) -> AsyncIterator[Site]:
    """Everyone has arrived when this is entered. If any of them fails, so does the block."""
    http = ClientSession(connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar())
    async with http, asyncio.TaskGroup() as group:
        site = Site(url, http)
        visits = list(_visits(site, size, accounts))
        site.rng.shuffle(visits)
        tasks = []
        for visit in visits:
            tasks.append(group.create_task(visit()))
            await asyncio.sleep(ARRIVING_SECONDS / len(visits))
        gc.freeze()  # A pause of the driver's own would be taken for the server's.
        yield site
        for task in tasks:
            task.cancel()


def _visits(site: Site, size: Size, accounts: list[Account]) -> Iterator[Visit]:
    reader, *people = (Person(site, account) for account in accounts)
    alone, together = people[: size.against_bots], people[size.against_bots :]
    kinds = cycle((game, level) for game in GAMES for level in LEVELS)
    for person, (game, level) in zip(alone, kinds, strict=False):
        yield partial(person.play_the_bots, game, level)
    for room in range(size.rooms):
        yield partial(hold_room, together[room :: size.rooms])
    for person in alone[: size.pollers]:
        yield partial(poll, person)
    yield partial(browse, site, reader.account, RECORD_PAGES, size.seconds_between_pages)
    yield partial(log_in, site, reader.account, PASSWORD, size.seconds_between_logins)
