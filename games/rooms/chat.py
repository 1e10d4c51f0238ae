"""A room's chat.

Only those who have sat there have it, so a spectator can't give tips or listen in.
"""

from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.rooms.changes import changing
from games.rooms.evening import Evening
from games.rooms.models import Line
from games.tables.chat import clean_line, set_muted
from games.tables.errors import NotSeated


def has_chat(evening: Evening, player: Player | None) -> bool:
    if player is None or (member := evening.find_member(player)) is None:
        return False
    return not (member.has_left and evening.room.removed.contains(player))


def say(room_id: str, player: Player, given: str) -> None:
    text = clean_line(given)
    with changing(room_id) as evening:
        _check_has_chat(evening, player)
        evening.room.lines.create(author=player, text=text, sent_at=evening.now)


def mute(room_id: str, player: Player, name: str, is_muted: bool) -> None:
    """Block or unblock a player's chat. This applies at every table, and they aren't told."""
    with changing(room_id) as evening:
        _check_has_chat(evening, player)
        set_muted(player, name, is_muted)


def read_chat(evening: Evening, reader: Player | None) -> list[Line]:
    """The latest lines, without those of people whom the reader has blocked."""
    if reader is None or not has_chat(evening, reader):
        return []
    return evening.transcript.heard_by(reader)


def _check_has_chat(evening: Evening, player: Player) -> None:
    if not has_chat(evening, player):
        raise NotSeated(_("You don't have a seat in this room."))
