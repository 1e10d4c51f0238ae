"""A match's socket: it sends the table on connecting and at each change, and takes moves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.utils import translation

from games.engine.errors import Refused
from games.live.executor import in_thread
from games.live.hub import TooManySockets, Watcher, watching
from games.live.language import language_of
from games.models import Match, Player
from games.outages import NotSaved, is_failed_write, is_outage
from games.records.scene import Scene, scene_of
from games.records.visibility import Hidden
from games.tables import attendance, cache
from games.tables.errors import LoggedOut
from games.tables.presence import is_fading, mark_connected
from games.tables.table import Table

# A page reconnects after SERVER_FAULT, and after none of the others.
CLOSE_CODES = {LoggedOut: 4401, Hidden: 4403, Match.DoesNotExist: 4404, TooManySockets: 4429}
SERVER_FAULT = 1011
LONGEST_MOVE = 1000
"""A longer message is still answered, but isn't read while others' moves await their commit."""
HEARTBEAT_SECONDS = 15
STALLED_SECONDS = 10
LOGIN_TRUSTED_SECONDS = 600
"""The end of a login is announced. This catches what isn't, such as its expiry."""

logger = logging.getLogger(__name__)


class MatchConsumer:
    """A subclass says who is calling, and what they are sent."""

    heartbeat: str | None = None
    """Sent every few seconds while nothing happens."""
    looks: Mapping[str | None, bool] = {}
    """Messages that say whether the caller is looking at the table. They get no answer."""
    player: Player
    seen: Scene | None = None

    def __init__(
        self,
        match_id: str,
        scope: Mapping[str, Any],
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        self.match_id, self.scope, self._receive, self._send = match_id, scope, receive, send
        self.language = language_of(scope)

    def caller(self) -> Player:
        """Raises `LoggedOut`."""
        raise NotImplementedError

    def update(self, seen: Scene) -> str:
        """The message that brings the caller up to date. None is sent if it is empty."""
        raise NotImplementedError

    def answer(self, text: str | None) -> str:
        """Make the move, and say that it was made or why not."""
        raise NotImplementedError

    def refuse(self, refusal: Refused) -> str:
        """The message that says why a move wasn't made."""
        raise NotImplementedError

    async def serve(self) -> None:
        await self._send({"type": "websocket.accept"})  # Only then can it be told why it closes.
        try:
            await in_thread(self._read_login)
            with (
                watching(self.match_id, self.player.pk) as watcher,
                attendance.register.attending(self.match_id, self.player.pk) as viewer,
            ):
                await _until_one_ends(self._follow(watcher), self._take_moves(viewer))
        except TimeoutError:
            logger.warning("A watcher that had stopped reading was dropped.")
        except OSError:
            pass  # The watcher has gone.
        except Exception as error:
            with suppress(OSError):
                await self._post({"type": "websocket.close", "code": self._close_code(error)})
        if self._is_waiting:
            await in_thread(mark_connected, self.match_id, self.player, False)

    async def _take_moves(self, viewer: attendance.Viewer) -> None:
        while (message := await self._receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text in self.looks:
                viewer.is_looking = self.looks[text]
                continue
            is_move = len(text or "") <= LONGEST_MOVE
            try:
                answer = await in_thread(self._in_language, self.answer, text, is_move=is_move)
            except DatabaseError as error:
                if not is_failed_write(error):
                    raise  # It may have been saved. The caller reconnects, and sends it again.
                logger.error("A move in match %s wasn't saved: %s", self.match_id, error)
                answer = await in_thread(self._in_language, self.refuse, NotSaved())
            await self._post({"type": "websocket.send", "text": answer})

    async def _follow(self, watcher: Watcher) -> None:
        while True:
            if update := await in_thread(self._in_language, self._catch_up, watcher.take()):
                await self._post({"type": "websocket.send", "text": update})
            while not await _is_set_within(watcher.woken, HEARTBEAT_SECONDS):
                if self.heartbeat is not None:
                    await self._post({"type": "websocket.send", "text": self.heartbeat})
                if self._is_waiting and self._is_fading:
                    break

    async def _post(self, message: dict[str, Any]) -> None:
        async with asyncio.timeout(STALLED_SECONDS):
            await self._send(message)

    def _in_language(self, write: Callable[[Any], str], subject: Any) -> str:
        """Sockets share their threads, so the caller's language is active for this call alone."""
        if self.language == translation.get_language():
            return write(subject)  # Most sockets are spared the cost of switching.
        with translation.override(self.language):
            return write(subject)

    def _read_login(self) -> None:
        self.player = self.caller()
        self._trusted_until = time.monotonic() + LOGIN_TRUSTED_SECONDS

    def _catch_up(self, table: Table | None) -> str:
        before = self.seen
        if table and before and table.match.version <= before.match.version:
            return ""
        # A seat's row comes with its player's, and so shows whether the login still stands.
        seat = table.find_seat(self.player) if table else None
        is_vouched_for = seat and seat.player and seat.player.access == self.player.access
        if not is_vouched_for or time.monotonic() > self._trusted_until:
            self._read_login()
        if table is None:
            table = Table(self.match_id)
            cache.keep(table)
        self.seen = scene_of(table, self.player, before.chat if before else None)
        if self._is_waiting and self._is_fading:
            mark_connected(self.match_id, self.player, True)
        return self.update(self.seen)

    @property
    def _is_waiting(self) -> bool:
        """The caller has a seat in the waiting room, which shows who is connected."""
        return bool(self.seen and self.seen.match.is_open and self.seen.me)

    @property
    def _is_fading(self) -> bool:
        return bool(self.seen and self.seen.me and is_fading(self.seen.me.seat))

    def _close_code(self, error: Exception) -> int:
        if type(error) not in CLOSE_CODES and not is_outage(error):
            logger.error("The socket of match %s failed.", self.match_id, exc_info=error)
        return CLOSE_CODES.get(type(error), SERVER_FAULT)


async def _until_one_ends(*jobs: Any) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
