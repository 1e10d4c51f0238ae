"""A match's socket: it sends the table on connecting and at each change, and takes moves."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live.callers import LoggedOut
from games.live.hub import watching
from games.models import Match, Player
from games.tables.presence import is_fading, mark_connected
from games.tables.scene import Scene, scene

# The page reconnects after SERVER_FAULT, and after neither of the others.
LOGGED_OUT = 4401
NO_SUCH_MATCH = 4404
SERVER_FAULT = 1011

HEARTBEAT_SECONDS = 5

logger = logging.getLogger(__name__)


class MatchConsumer(AsyncWebsocketConsumer):
    """A subclass says who is calling, and speaks their language."""

    match_id: str
    following: asyncio.Task[None] | None = None
    waiter: Player | None = None
    """The caller, while they have a seat in the waiting room, which shows who is connected."""

    def is_welcome(self) -> bool:
        return True

    def caller(self) -> Player:
        """Asked before each move and each update, since a socket can outlive its login."""
        raise NotImplementedError

    def update(self, seen: Scene) -> str:
        """The message that brings the caller up to date. None is sent if it is empty."""
        raise NotImplementedError

    def answer(self, player: Player, text: str | None) -> str:
        """Make the move, and say that it was made or why not."""
        raise NotImplementedError

    async def beat(self) -> None:
        """Called every few seconds while nothing happens."""

    async def connect(self) -> None:
        if not self.is_welcome():
            await self.close()
            return
        await self.accept()  # Only an accepted socket can be told why it closes.
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()
            await asyncio.wait([self.following])
        if self.waiter:
            await database_sync_to_async(mark_connected)(self.match_id, self.waiter, False)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.following and not self.following.done():
            async with self._closing_on_failure():
                await self.send(await self._move(text_data))

    async def _follow(self) -> None:
        async with self._closing_on_failure():
            player = await database_sync_to_async(self.caller)()
            with watching(self.match_id, player.pk) as changed:
                while True:
                    if update := await self._update():
                        await self.send(update)
                    await self._beat_until(changed)

    async def _beat_until(self, changed: asyncio.Event) -> None:
        while not changed.is_set():
            try:
                # Python 3.11's `wait_for` can swallow the cancellation that ends this task.
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await changed.wait()
            except TimeoutError:
                await self.beat()
                if self.waiter:
                    break
        changed.clear()

    @asynccontextmanager
    async def _closing_on_failure(self) -> AsyncIterator[None]:
        try:
            yield
            return
        except OSError:
            return  # The watcher has gone, and `disconnect` is about to be called.
        except LoggedOut:
            code = LOGGED_OUT
        except Match.DoesNotExist:
            code = NO_SUCH_MATCH
        except Exception:
            logger.exception("The socket of match %s failed.", self.match_id)
            code = SERVER_FAULT
        if self.following and self.following is not asyncio.current_task():
            if self.following.done():
                return  # It has closed the socket already.
            self.following.cancel()
        with suppress(OSError):
            await self.close(code)

    @database_sync_to_async
    def _update(self) -> str:
        player = self.caller()
        seen = scene(self.match_id, player)
        self.waiter = player if seen.me and seen.match.is_open else None
        if self.waiter and seen.me and is_fading(seen.me.seat):
            mark_connected(self.match_id, player, True)
        return self.update(seen)

    @database_sync_to_async
    def _move(self, text: str | None) -> str:
        return self.answer(self.caller(), text)
