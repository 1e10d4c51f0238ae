"""The end of a room's chat, read once for all who are shown it."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.functional import cached_property

from games.models import Player
from games.rooms.models import Line, Room
from games.tables.chat import LINES_SHOWN


class Transcript:
    """Nothing is read until it is asked for. `chat.has_chat` says who may be shown it."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def blocked_by(self, member: Player) -> set[int]:
        """The ids of the players whom this member of the room has blocked."""
        return self._blocks.get(member.pk, set())

    def heard_by(self, member: Player) -> list[Line]:
        blocked = self.blocked_by(member)
        if any(line.author_id in blocked for line in self._latest):
            return self._read(without=blocked)  # Earlier lines take the place of the hidden ones.
        return self._latest

    @cached_property
    def _latest(self) -> list[Line]:
        return self._read()

    @cached_property
    def _blocks(self) -> dict[int, set[int]]:
        rows = Player.muted.through.objects.filter(
            from_player__in=self._room.members.values("player")
        )
        blocks = defaultdict(set)
        for blocker, blocked in rows.values_list("from_player", "to_player"):
            blocks[blocker].add(blocked)
        return blocks

    def _read(self, without: Collection[int] = ()) -> list[Line]:
        lines = self._room.lines.exclude(author__in=without).select_related("author")
        return list(lines.order_by("-pk")[:LINES_SHOWN])[::-1]
