"""Poker rooms for the crash benchmark, played through the API."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Any

from crowd import Crowd, Refused

BUY_IN = 400
CASH_LIMIT = 1_000_000
"""Far above any stack, so that no top-up is cut down to fit."""
TERMS = (
    {"kind": "cash", "ante": 2},
    {"kind": "tournament", "levels": [[25, 50, 5]], "level_minutes": 240},
)
STATES_AFTER = {
    "sit-in": {"playing", "waiting", "busted"},
    "sit-out": {"sitting_out", "busted"},
    "leave": {"left"},
}


class Regulars:
    """Five people, who open another room whenever their tournament ends.

    They ask for one thing at a time, so they know what the room owes them.
    """

    def __init__(self, crowd: Crowd, tokens: dict[str, str], number: int) -> None:
        self.crowd, self.tokens, self.rng = crowd, tokens, Random(number)
        self.host, self.partner, *self.others = tokens
        """The first two stay in, so that the room always has someone to deal to."""
        self.terms = TERMS[number % len(TERMS)] | {"buy_in": BUY_IN, "seats": 5, "clock": None}
        self.is_cash = self.terms["kind"] == "cash"
        self.room: Any = None
        self.hands: dict[str, str] = {}
        """The room of each hand."""
        self.moves = 0
        self.purchases: list[str] = []
        """The purchases that were acknowledged or that the room showed, as room, name and chips."""
        self.seatings = self.seatings_lost = 0
        """Counts of requests to sit out, sit in and leave."""
        self.unbalanced: set[str] = set()
        self._amounts = count(BUY_IN)  # The same purchase twice would count as one.
        self._states: dict[str, set[str]] = {}
        self._taken: dict[str, int] = {}

    async def keep_playing(self) -> None:
        while self.crowd.goes_on:
            with _expecting("room_closed"):
                await self._open()
                while self.room["status"] != "closed":
                    await self._step()

    async def _open(self) -> None:
        token, self._states, self._taken = self.tokens[self.host], {}, {}
        games = (await self.crowd.ask(token, "games/"))["results"]
        [variants] = [game["variants"] for game in games if game["key"] == "poker"]
        terms = self.terms | {"variant": self.rng.choice(variants)["key"]}
        while not (own := (await self.crowd.ask(token, "rooms/"))["results"]):
            await self.crowd.ask_once(token, "rooms/", terms)
        [self.room] = own
        self.purchases.append(f"{self.room['id']} {self.host} {BUY_IN}")
        await self._ask(self.host)
        if self.is_cash:
            await self._ask(self.host, "terms/", {"buy_in": CASH_LIMIT})
        await self._buy(self.partner, "join/")
        await self._ask(self.host, "start/", {})

    async def _step(self) -> None:
        busted = [each["name"] for each in self.room["players"] if each["state"] == "busted"]
        if not self.crowd.goes_on:
            # Closing would drop a top-up that waits for the hand's end.
            if not self.room["next_status"] and not await self._are_owed_chips(*self.tokens):
                await self._ask(self.host, "close/", {})
        elif busted:
            await self._buy(busted[0], "buy/")
        elif self.rng.random() < 0.5:
            await self._come_or_go(self.rng.choice(self.others))
        moves = self.moves
        if self.room["match"]:
            await self._move(self.room["match"])
        if self.moves == moves:
            await asyncio.sleep(0.2)  # The server has yet to fold someone who is away.
        await self._ask(self.host)

    async def _come_or_go(self, name: str) -> None:
        is_owed, me = await self._are_owed_chips(name), self._player(name)
        if is_owed or me.get("next_state"):
            return
        if not me or (me["state"] == "left" and self.is_cash):
            await self._buy(name, "join/")
        elif me["state"] == "sitting_out":
            with _expecting("no_chips"):
                await self._change_seating(name, "sit-in")
        elif me["state"] in ("left", "busted"):
            return
        elif self.is_cash and self.rng.random() < 0.5:
            await self._buy(name, "buy/")
        elif self.is_cash or self.rng.random() < 0.5:
            await self._change_seating(name, self.rng.choice(["sit-out", "sit-out", "leave"]))

    async def _change_seating(self, name: str, route: str) -> None:
        self._states.pop(name, None)
        await self._ask(name, f"{route}/", {})
        self._states[name] = STATES_AFTER[route]
        self.seatings += 1

    async def _buy(self, name: str, route: str) -> None:
        """Buy chips.

        If no answer comes, check the room before asking again, as a hand may have ended.
        """
        me, chips = self._player(name), next(self._amounts) if self.is_cash else BUY_IN
        if me and route == "join/":
            chips = max(chips, me["taken"] - self._taken.get(name, 0))
            self._taken[name] = me["taken"]
        self._states.pop(name, None)
        token, bought = self.tokens[name], me.get("bought")
        while not (room := await self.crowd.ask_once(token, self._route(route), {"chips": chips})):
            if await self._are_owed_chips(name) or self._player(name).get("bought") != bought:
                break
        self.purchases.append(f"{self.room['id']} {name} {chips}")
        self._see(room or self.room)

    async def _move(self, match_id: str) -> None:
        crowd, route = self.crowd, f"matches/{match_id}/"
        match = await crowd.ask(self.tokens[self.host], route)
        movers = [s["name"] for s in match["seats"] if s["to_move"] and not s["absence"]]
        if not movers:
            return
        token = self.tokens[movers[0]]
        match = await crowd.ask(token, route)
        key = f"{match_id} {match['seat']} {match['turn']}"
        crowd.sent[key] = self._choose(match)
        body = {"turn": match["turn"], "move": crowd.sent[key]}
        with _expecting("stale_turn", "match_over"):
            while not await crowd.ask_once(token, f"{route}moves/", body):
                crowd.resent += 1
            crowd.accepted.append(key)
            self.moves += 1

    def _choose(self, match: Any) -> Any:
        offer, luck = match["view"]["offer"], self.rng.random()
        if offer and offer["max_raise_to"] and luck < 0.15:
            most = max(offer["min_raise_to"], min(offer["max_raise_to"], BUY_IN))
            return {"action": "raise", "amount": most}
        if offer and offer["call"] and luck < 0.4:
            return match["default_move"] | {"action": "call"}
        return match["default_move"]

    async def _ask(self, name: str, route: str = "", body: object = None) -> None:
        self._see(await self.crowd.ask(self.tokens[name], self._route(route), body))

    def _see(self, room: Any) -> None:
        self.room = room
        if room["last_match"]:
            self.hands[room["last_match"]] = room["id"]
        if sum(player["net"] for player in room["players"]):
            self.unbalanced.add(room["id"])
        for name, states in list(self._states.items()):
            me = self._player(name)
            if (me["next_state"] or me["state"]) not in states:
                self.seatings_lost += 1
                del self._states[name]

    async def _are_owed_chips(self, *names: str) -> bool:
        """Whether any of them has a top-up waiting. Each player can see only their own."""
        for name in names:
            await self._ask(name)
            if self.room["requests"]:
                return True
        return False

    def _player(self, name: str) -> Any:
        return next((each for each in self.room["players"] if each["name"] == name), {})

    def _route(self, rest: str) -> str:
        return f"rooms/{self.room['id']}/{rest}"


@contextmanager
def _expecting(*codes: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.args[0] not in codes:
            raise
