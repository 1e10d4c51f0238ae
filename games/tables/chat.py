"""A table's chat. Only seated players have it, so a spectator can't give tips or listen in."""

from typing import NamedTuple

from games.engine.errors import Refused, quoted
from games.engine.marks import one_line
from games.engine.translation import gettext_lazy as _
from games.models import Match, Message, Player
from games.models.chat import LONGEST_MESSAGE, MESSAGE_LENGTH
from games.tables.changes import changing
from games.tables.errors import NotAllowed

LINES_SHOWN = 50


class Chat(NamedTuple):
    """A table's chat, as one reader sees it."""

    version: int
    lines: list[Message]
    muted: set[int]
    """The ids of the players whom the reader has blocked."""


def clean_line(given: str) -> str:
    text = one_line(given)
    if not text or len(text) > LONGEST_MESSAGE:
        raise Refused(MESSAGE_LENGTH, code="message_length")
    return text


def say(match_id: str, player: Player, given: str) -> None:
    text = clean_line(given)
    with changing(match_id) as table:
        if table.seat_of(player).has_left and table.match.is_playing:
            message = _("You have left this match, so you can write again when it is over.")
            raise NotAllowed(message, code="has_left")
        if table.match.against_bots:
            raise Refused(_("There is nobody at this table but bots."), code="no_chat")
        if not table.match.allows_chat:
            raise Refused(_("This kind of match has no chat."), code="no_chat")
        table.match.messages.create(author=player, text=text, sent_at=table.now)
        table.match.chat_version += 1


def mute(match_id: str, player: Player, name: str, is_muted: bool) -> None:
    """Block or unblock a player's chat. This applies at every table, and they aren't told."""
    with changing(match_id) as table:
        table.seat_of(player)
        set_muted(player, name, is_muted)
        table.match.chat_version += 1


def set_muted(player: Player, name: str, is_muted: bool) -> None:
    other = Player.objects.named(name).exclude(pk=player.pk).first()
    if other is None:
        message = _("Nobody else here is called %(name)s.")
        raise Refused(message, code="no_such_player", name=quoted(name))
    (player.muted.add if is_muted else player.muted.remove)(other)


def read_chat(match: Match, reader: Player | None) -> Chat:
    if reader is None or not match.chat_version:
        return Chat(match.chat_version, [], set())
    muted = set(reader.muted.values_list("pk", flat=True))
    heard = match.messages.exclude(author__in=muted).select_related("author").order_by("-pk")
    return Chat(match.chat_version, list(heard[:LINES_SHOWN])[::-1], muted)
