"""The room that the rooms benchmark times. It does in one thread what a server does in several."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.test import Client
from django.utils.datastructures import MultiValueDict

from games.jobs.runner import run_due_jobs
from games.management.database import migrate
from games.models import Player
from games.poker.facts import Bet
from games.rendering.screen import Screen
from games.rooms import chat, hosting, services
from games.rooms.changes import room_topic
from games.rooms.models import Hand
from games.rooms.reading import read_room
from games.rooms.terms import LARGEST_BUY_IN, Terms
from games.rooms.web.moves import submit_move
from games.rooms.web.scene import RoomScene, draw_room
from games.rooms.web.standing import Standing
from games.tables.chat import LINES_SHOWN
from games.tables.outages import record_heartbeat
from games.tables.signals import news
from games.tables.table import Table

PLAYERS = 6
BUY_IN = 10_000


class Page:
    """What `RoomConsumer` does for one open page, without the socket."""

    def __init__(self, room_id: str, player: Player) -> None:
        self.room_id, self.player, self.screen = room_id, player, Screen("", draw_room)
        self.is_stale = True
        news.connect(self._hear)
        self.draw()

    def draw(self) -> None:
        if self.is_stale:
            self.standing = Standing(read_room(self.room_id), self.player)
            self.table, self.is_stale = self.standing.evening.table, False
        self.standing.evening.table = self.table
        self.screen.update(RoomScene(self.standing, self.table))

    def _hear(self, topic: str, table: Table | None = None, **kwargs: Any) -> None:
        if topic == room_topic(self.room_id):
            self.is_stale = True
        elif table and topic == self.table.match.pk:
            self.table = table


class Sitting:
    """Six people in a cash room of Hold'em. Each `time_` method returns a label, ms and queries."""

    def __init__(self) -> None:
        migrate()
        self.players = [Player.objects.create_user(f"Player {each}") for each in range(PLAYERS)]
        host, *others = self.players
        self.room_id = services.open_room(host, Terms(buy_in=BUY_IN, clock=300)).pk
        for player in others:
            services.join(self.room_id, player)
        hosting.change_terms(self.room_id, host, buy_in=LARGEST_BUY_IN)  # Any top-up then fits.
        for _ in range(LINES_SHOWN):  # So that the page is as full early on.
            chat.say(self.room_id, host, "Good evening")
        hosting.start(self.room_id, host)
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(host)

    def play_until(self, number: int) -> None:
        """Everyone folds, and each hand brings a purchase and a line of chat."""
        while (evening := read_room(self.room_id)).room.hands_played + 1 < number:
            record_heartbeat()
            player = self.players[evening.room.hands_played % PLAYERS]
            services.buy(self.room_id, player, 1)
            chat.say(self.room_id, player, "Good evening")
            table = evening.table
            while table.match.is_playing:
                self._submit(table, lambda offer: offer.give_up)
                table = Table(table.match.pk)
            run_due_jobs()
        self.pages = [Page(self.room_id, player) for player in self.players]

    def time_page(self) -> tuple[str, float, int]:
        def fetch() -> str:
            status = self.client.get(f"/rooms/{self.room_id}/").status_code
            assert status == 200, status
            return "page"

        return _timed(fetch)

    def time_move(self) -> tuple[str, float, int]:
        """Time a check or call, and all that follows from it. Every hand then goes the same way."""

        def move() -> str:
            self._submit(self.pages[0].table, lambda offer: offer.stay)
            self._draw()
            is_last = self.pages[0].table.match.has_ended
            run_due_jobs()
            if is_last:
                self._draw()
            assert self.pages[0].table.match.is_playing, "The next hand wasn't dealt."
            return "last_move" if is_last else "move"

        return _timed(move)

    def _draw(self) -> None:
        for page in self.pages:
            page.draw()

    def _submit(self, table: Table, choose: Callable[[Any], Bet]) -> None:
        [seat] = table.waiting
        assert seat.player
        action = choose(table.view(seat).offer).action
        fields = {"match": [table.match.pk], "turn": [str(seat.turn)], "action": [str(action)]}
        submit_move(self.room_id, seat.player, MultiValueDict(fields), Hand(match=table.match))


@cache
def the_sitting() -> Sitting:
    return Sitting()


def _timed(work: Callable[[], str]) -> tuple[str, float, int]:
    queries = 0

    def count(execute: Callable[..., Any], *args: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*args)

    record_heartbeat()
    with connection.execute_wrapper(count):
        start = time.perf_counter()
        kind = work()
        return kind, 1000 * (time.perf_counter() - start), queries
