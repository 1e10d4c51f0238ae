"""The socket of a table page: moves come in as form fields, and HTML goes out."""

from django.conf import settings
from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused, quoted
from games.engine.records import read_json
from games.live.callers import logged_in_player, own_origin
from games.live.consumer import MatchConsumer
from games.models import Player
from games.tables.scene import Scene
from games.web.limits import MOVE, TooFast
from games.web.moves import submit_move
from games.web.regions import Rendering, render_notice, render_table


class PageConsumer(MatchConsumer):
    shown: Rendering | None = None

    def is_welcome(self) -> bool:
        self.origin = own_origin(self.scope) or ""
        return bool(self.origin)

    def caller(self) -> Player:
        return logged_in_player(self.scope)

    def update(self, seen: Scene) -> str:
        current = render_table(seen, settings.CARDSITE_URL or self.origin)
        before, self.shown = self.shown, current
        return current.since(before)

    def answer(self, player: Player, text: str | None) -> str:
        try:
            MOVE.hit(player)
            submit_move(self.match_id, player, _form_fields(text))
        except (Refused, TooFast) as refusal:
            return render_notice(str(refusal))
        return render_notice("")

    async def beat(self) -> None:
        """A page can't see pings, and must tell a quiet table from a dead connection."""
        await self.send("")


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
