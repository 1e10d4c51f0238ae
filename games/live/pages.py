"""The socket of a table page: moves come in as form fields, and HTML goes out."""

from functools import cached_property

from django.conf import settings
from django.utils.datastructures import MultiValueDict

from games.engine.errors import Refused, quoted
from games.engine.reading import read_json
from games.engine.translation import gettext_lazy as _
from games.forms.moves import game_of, read_move
from games.limits import TooFast
from games.live.auth import logged_in_player, own_origin
from games.live.consumer import Consumer, MatchConsumer
from games.models import Player
from games.records.scene import Scene
from games.rendering.screen import Screen, notice
from games.tables.errors import LoggedOut
from games.tables.play import play


class PageSocket(Consumer):
    """What the sockets of all live pages share."""

    heartbeat = ""  # A page can't see pings, and must tell a quiet table from a dead connection.
    looks = {"looking": True, "away": False}

    def caller(self) -> Player:
        return logged_in_player(self.scope)

    def move(self, fields: MultiValueDict[str, str]) -> None:
        raise Refused(_("No moves are made on this page."), code="no_moves")

    def answer(self, text: str | None) -> str:
        try:
            self.count_move(self.player)
            self.move(_form_fields(text))
        except LoggedOut:
            raise
        except (Refused, TooFast) as refusal:
            return self.refuse(refusal)
        return notice("")

    def refuse(self, refusal: Refused | TooFast) -> str:
        return notice(str(refusal.message))

    @cached_property
    def origin(self) -> str:
        return settings.CARDSITE_URL or own_origin(self.scope) or ""

    @property
    def takes_patches(self) -> bool:
        """A page that was loaded before the site was upgraded may not know them."""
        return bool(self.scope.get("query_string") == b"patches")


class PageConsumer(PageSocket, MatchConsumer):
    def update(self, seen: Scene) -> str:
        if not seen.is_shared:
            return self._screen.update(seen)
        drawing = self.once_for_spectators(("page", self.origin), lambda: self._screen.draw(seen))
        return self._screen.show_shared(drawing)

    def move(self, fields: MultiValueDict[str, str]) -> None:
        game = self.seen.match.game if self.seen else game_of(self.match_id)
        play(self.match_id, self.player, *read_move(game, fields), by_page=True)

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.origin, takes_patches=self.takes_patches)


def _form_fields(text: str | None) -> MultiValueDict[str, str]:
    message = None if text is None else read_json(text)
    if not isinstance(message, dict):
        raise Refused(
            _("A move must be a JSON object of form fields, sent as text."), code="not_an_object"
        )
    message.pop("HEADERS", None)  # htmx adds it.
    fields = {
        name: value if isinstance(value, list) else [value] for name, value in message.items()
    }
    for name, values in fields.items():
        if any(type(value) not in (str, int, float) for value in values):
            raise Refused(
                _("The field %(name)s must hold text or numbers."),
                code="invalid",
                name=quoted(name),
            )
    return MultiValueDict(
        {name: list(map(str, values)) for name, values in fields.items() if values}
    )
