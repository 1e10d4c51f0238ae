"""The socket of a table page: moves come in as form fields, and HTML goes out."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused, quoted
from games.engine.records import read_json
from games.live.callers import LoggedOut, logged_in_player, own_origin
from games.live.hub import watching
from games.models import Match
from games.tables.scene import scene
from games.web.moves import submit_move
from games.web.regions import Rendering, render_notice, render_table

# The page reconnects after SERVER_FAULT, and after neither of the others.
LOGGED_OUT = 4401
NO_SUCH_MATCH = 4404
SERVER_FAULT = 1011

HEARTBEAT_SECONDS = 5
"""An empty message this often lets a page tell a quiet table from a dead connection."""

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    match_id: str
    origin: str
    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        origin = own_origin(self.scope)
        if origin is None:
            await self.close()
            return
        await self.accept()  # Only an accepted socket can tell the page why it closes.
        self.match_id, self.origin = (
            self.scope["url_route"]["kwargs"]["match_id"],
            settings.CARDSITE_URL or origin,
        )
        self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()
            await asyncio.wait([self.following])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Every message is answered: with why it was refused, or with an empty notice."""
        if self.following and not self.following.done():
            async with self._closing_on_failure():
                await self.send(await self._move(text_data))

    async def _follow(self) -> None:
        shown = None
        async with self._closing_on_failure():
            player = await database_sync_to_async(logged_in_player)(self.scope)
            with watching(self.match_id, player.pk) as changed:
                while True:
                    current = await self._render()
                    if update := current.since(shown):
                        await self.send(update)
                    shown = current
                    await self._beat_until(changed)

    async def _beat_until(self, changed: asyncio.Event) -> None:
        while not changed.is_set():
            try:
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                await self.send("")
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
    def _render(self) -> Rendering:
        return render_table(scene(self.match_id, logged_in_player(self.scope)), self.origin)

    @database_sync_to_async
    def _move(self, text: str | None) -> str:
        try:
            submit_move(self.match_id, logged_in_player(self.scope), _form_fields(text))
        except Refused as refusal:
            return render_notice(str(refusal))
        return render_notice("")


def _form_fields(text: str | None) -> MultiValueDict[str, str]:
    message = None if text is None else read_json(text)
    if not isinstance(message, dict):
        raise Refused("A move must be a JSON object of form fields, sent as text.")
    message.pop("HEADERS", None)  # htmx adds it.
    fields = {
        name: value if isinstance(value, list) else [value] for name, value in message.items()
    }
    for name, values in fields.items():
        if any(type(value) not in (str, int, float) for value in values):
            raise Refused(f"The field {quoted(name)} must hold text or numbers.")
    return MultiValueDict(
        {name: list(map(str, values)) for name, values in fields.items() if values}
    )
