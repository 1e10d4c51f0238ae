"""A socket: it sends what it follows on connecting and at each change, and takes moves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.utils import translation

from games.engine.errors import Refused
from games.limits import MOVE
from games.live.audience import Reading, audience_of
from games.live.executor import in_thread
from games.live.hub import TooManySockets, Watcher, watching
from games.live.language import language_of
from games.models import Player, SiteSettings
from games.outages import NotSaved, is_failed_write, is_outage
from games.records.scene import Scene, scene_of, shared_scene
from games.records.visibility import Hidden, check_access
from games.tables import attendance
from games.tables.errors import LoggedOut
from games.tables.presence import is_fading, mark_connected
from games.tables.table import Table

T = TypeVar("T")

# A page reconnects after SERVER_FAULT, and after none of the others.
CLOSE_CODES = {LoggedOut: 4401, Hidden: 4403, ObjectDoesNotExist: 4404, TooManySockets: 4429}
SERVER_FAULT = 1011
LONGEST_MOVE = 1000
"""A longer message is still answered, but isn't read while others' moves await their commit."""
HEARTBEAT_SECONDS = 15
STALLED_SECONDS = 10
LOGIN_TRUSTED_SECONDS = 600
"""The end of a login is announced. This catches what isn't, such as its expiry."""

logger = logging.getLogger(__name__)


class Consumer:
    """A subclass says what is followed, who is calling, and what they are sent."""

    heartbeat: str | None = None
    """Sent every few seconds while nothing happens."""
    looks: Mapping[str | None, bool] = {}
    """Messages that say whether the caller is looking at the table. They get no answer."""
    player: Player

    def __init__(
        self,
        key: str,
        scope: Mapping[str, Any],
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        """The `key` is the id in the socket's address."""
        self.key, self.scope, self._receive, self._send = key, scope, receive, send
        self.language = language_of(scope)
        self.at_match = ExitStack()
        """What lasts until the caller goes on to another match, or the socket closes."""
        self._viewer: attendance.Viewer | None = None
        self._is_looking = True
        self._is_counted = False
        self._posted_at, self._posted, self._sent = time.monotonic(), 0, 0

    @property
    def topic(self) -> str:
        """Under which changes are announced."""
        return self.key

    def caller(self) -> Player:
        """Raises `LoggedOut`."""
        raise NotImplementedError

    async def refresh(self, watcher: Watcher) -> str:
        """Take the news, and give the message that brings the caller up to date, if any.

        It runs in the event loop, so it must hand its work to `work`. News without a table may be
        of the end of the login, which `read_login` finds out.
        """
        raise NotImplementedError

    def answer(self, text: str | None) -> str:
        """Make the move, and say that it was made or why not."""
        raise NotImplementedError

    def count_move(self, player: Player) -> None:
        """Raises `TooFast`. A message counts once, however often its move has to be made again."""
        if not self._is_counted:
            MOVE.hit(player)
            self._is_counted = True

    def refuse(self, refusal: Refused) -> str:
        """The message that says why a move wasn't made."""
        raise NotImplementedError

    @property
    def is_due(self) -> bool:
        """Whether to refresh without any news. It is asked every few seconds."""
        return False

    def attend(self, match_id: str) -> None:
        """In the event loop. The caller now has this match open, in place of any other."""
        self.at_match.close()
        attending = attendance.register.attending(match_id, self.player.pk)
        self._viewer = self.at_match.enter_context(attending)
        self._viewer.is_looking = self._is_looking

    async def work(self, write: Callable[..., str], *args: Any, **kind: bool) -> str:
        """The `kind` is as for `in_thread`."""
        match_id = self._viewer.place[0] if self._viewer else ""
        return await in_thread(self._in_language, write, *args, match_id=match_id, **kind)

    def read_login(self) -> None:
        self.player = self.caller()
        if self._is_shut_out:
            raise LoggedOut
        self._trusted_until = time.monotonic() + LOGIN_TRUSTED_SECONDS

    @property
    def is_login_stale(self) -> bool:
        return time.monotonic() > self._trusted_until or self._is_shut_out

    @property
    def _is_shut_out(self) -> bool:
        """A guest, on a site that is for members only. Nobody else costs a read of the settings."""
        return self.player.is_guest and not SiteSettings.current().lets_in(self.player)

    async def serve(self) -> None:
        await self._send({"type": "websocket.accept"})  # Only then can it be told why it closes.
        try:
            await in_thread(self.read_login)
            self.language = self.player.chosen_language or self.language
            with watching(self.topic, self.player.pk) as watcher, self.at_match:
                await _until_one_ends(
                    self._follow(watcher), self._take_moves(), self._keep_alive(watcher)
                )
        except TimeoutError:
            logger.warning("A watcher that had stopped reading was dropped.")
        except OSError:
            pass  # The watcher has gone.
        except Exception as error:
            with suppress(OSError):
                async with asyncio.timeout(STALLED_SECONDS):
                    await self._send({"type": "websocket.close", "code": self._close_code(error)})

    async def _take_moves(self) -> None:
        while (message := await self._receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text in self.looks:
                self._is_looking = self.looks[text]
                if self._viewer:
                    self._viewer.is_looking = self._is_looking
                continue
            self._is_counted = False
            try:
                answer = await self.work(self._reply, text, is_move=len(text or "") <= LONGEST_MOVE)
            except DatabaseError as error:
                if not is_failed_write(error):
                    raise  # It may have been saved. The caller reconnects, and sends it again.
                logger.error("A move at %s wasn't saved: %s", self.scope["path"], error)
                answer = await self.work(self.refuse, NotSaved())
            await self._post(answer)

    def _reply(self, text: str | None) -> str:
        if self._is_shut_out:
            self.read_login()  # They may have become a member since.
        return self.answer(text)

    async def _follow(self, watcher: Watcher) -> None:
        while True:
            if update := await self.refresh(watcher):
                await self._post(update)
            del update  # The first is the whole table, and a quiet socket would keep it.
            await watcher.woken.wait()

    async def _keep_alive(self, watcher: Watcher) -> None:
        """Sends the heartbeat, and raises `TimeoutError` if the caller has stopped reading.

        A timeout around each wait and each message would cost as much as the message.
        """
        while True:
            quiet = time.monotonic() - self._posted_at
            to_stall = STALLED_SECONDS - (quiet if self._sent < self._posted else 0)
            if to_stall <= 0:
                raise TimeoutError
            if quiet < HEARTBEAT_SECONDS:
                await asyncio.sleep(min(HEARTBEAT_SECONDS - quiet, to_stall))
            elif self.heartbeat is None or not self._posted:
                self._posted_at = time.monotonic()
            else:
                async with asyncio.timeout(STALLED_SECONDS):
                    await self._post(self.heartbeat)
            if self.is_due:
                watcher.tell(None)

    async def _post(self, text: str) -> None:
        self._posted_at, self._posted = time.monotonic(), self._posted + 1
        await self._send({"type": "websocket.send", "text": text})
        self._sent += 1

    def _in_language(self, write: Callable[..., str], *args: Any) -> str:
        """Sockets share their threads, so the caller's language is active for this call alone."""
        if self.language == translation.get_language():
            return write(*args)  # Most sockets are spared the cost of switching.
        with translation.override(self.language):
            return write(*args)

    def _close_code(self, error: Exception) -> int:
        for kind, code in CLOSE_CODES.items():
            if isinstance(error, kind):
                return code
        if not is_outage(error):
            logger.error("The socket %s failed.", self.scope["path"], exc_info=error)
        return SERVER_FAULT


class MatchConsumer(Consumer):
    seen: Scene | None = None
    _table: Table
    """The one that was last seen. Holding it keeps it in the cache."""

    def __init__(
        self,
        match_id: str,
        scope: Mapping[str, Any],
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        super().__init__(match_id, scope, receive, send)
        self.match_id = match_id
        self._audience = audience_of(match_id)

    def update(self, seen: Scene) -> str:
        """The message that brings the caller up to date. None is sent if it is empty."""
        raise NotImplementedError

    def once_for_spectators(self, key: Hashable, make: Callable[[], T]) -> T:
        """For what is made of a shared scene. The `key` names whatever else it depends on."""
        return self._audience.shelf.get((key, self._table, self.language), make)

    async def serve(self) -> None:
        await super().serve()
        if self._is_waiting:
            await in_thread(mark_connected, self.match_id, self.player, False)

    async def refresh(self, watcher: Watcher) -> str:
        if self.seen is None:
            self.attend(self.match_id)
            self.at_match.enter_context(self._audience.joined_by(self.player))
        doubts_login = watcher.doubts_login
        news = watcher.take() or self._audience.next_reading()
        update = await self.work(self._catch_up, news, doubts_login, is_drawing=bool(self.seen))
        if self.is_due:
            await in_thread(mark_connected, self.match_id, self.player, True)
        return update

    @property
    def is_due(self) -> bool:
        """The caller's mark in the waiting room is about to fade."""
        return bool(
            self._is_waiting and self.seen and self.seen.me and is_fading(self.seen.me.seat)
        )

    def _catch_up(self, news: Table | Reading, doubts_login: bool) -> str:
        before = self.seen
        if isinstance(news, Table) and before and news.match.version <= before.match.version:
            return ""
        if doubts_login := doubts_login or self.is_login_stale:
            self.read_login()
        table = self._table = news if isinstance(news, Table) else news.table()
        if not doubts_login and not self._audience.vouches_for(self.player, table):
            self.read_login()
        if table.match.is_playing and not table.find_seat(self.player):
            check_access(self.player, table.match)
            self.seen = self._audience.shelf.get(table, lambda: shared_scene(table))
        else:
            self.seen = scene_of(table, self.player, before.chat if before else None)
        return self.update(self.seen)

    @property
    def _is_waiting(self) -> bool:
        """The caller has a seat in the waiting room, which shows who is connected."""
        return bool(self.seen and self.seen.match.is_open and self.seen.me)


async def _until_one_ends(*jobs: Any) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
