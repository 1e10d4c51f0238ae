"""The socket of a table page: moves come in as form fields, and HTML goes out."""

import asyncio
import logging
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused, quoted
from games.engine.records import read_json
from games.live.hub import watching
from games.live.origin import is_same_origin
from games.models import Match, Player
from games.tables.scene import scene
from games.web.moves import submit_move
from games.web.regions import Rendering, render_notice, render_table

# The page reconnects after SERVER_FAULT, and after neither of the others.
LOGGED_OUT = 4401
NO_SUCH_MATCH = 4404
SERVER_FAULT = 1011

logger = logging.getLogger(__name__)


class TableConsumer(AsyncWebsocketConsumer):
    match_id: str
    player: Player
    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        if not is_same_origin(self.scope):
            await self.close()
            return
        await self.accept()  # Only an accepted socket can tell the page why it closes.
        user: Any = self.scope["user"]
        if not user.is_authenticated:
            await self.close(LOGGED_OUT)
            return
        self.match_id, self.player = self.scope["url_route"]["kwargs"]["match_id"], user
        self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()
            await asyncio.wait([self.following])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Every message is answered: with why it was refused, or with an empty notice."""
        if self.following and not self.following.done():
            await self.send(await self._move(text_data))

    async def _follow(self) -> None:
        shown = None
        try:
            with watching(self.match_id) as changed:
                while True:
                    current = await self._render()
                    if update := current.since(shown):
                        await self.send(update)
                    shown = current
                    await changed.wait()
                    changed.clear()
        except Match.DoesNotExist:
            await self.close(NO_SUCH_MATCH)
        except OSError:
            pass  # The watcher has gone, and `disconnect` is about to be called.
        except Exception:
            logger.exception("Match %s can't be shown.", self.match_id)
            await self.close(SERVER_FAULT)

    @database_sync_to_async
    def _render(self) -> Rendering:
        return render_table(scene(self.match_id, self.player))

    @database_sync_to_async
    def _move(self, text: str | None) -> str:
        try:
            submit_move(self.match_id, self.player, _form_fields(text))
        except Refused as refusal:
            return render_notice(str(refusal))
        except Match.DoesNotExist:
            return render_notice("There is no such match.")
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
