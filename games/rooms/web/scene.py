"""A room and its hand as one viewer may see them. Its page and socket are drawn from this alone."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.records.chairs import Chair
from games.records.scene import scene_of
from games.rendering.drawing import Changed, always
from games.rendering.jinja import active_environment
from games.rooms.models import Member
from games.rooms.web.standing import Standing
from games.tables.table import Table


class Place(NamedTuple):
    """One of the seats around the table. Their number stays the same all evening."""

    spot: int
    """Steps clockwise from the bottom."""
    member: Member | None
    chair: Chair | None
    """The member's chair in the hand that is being shown."""


class RoomScene:
    setting = "room"
    """The frame never changes, so a `Screen` sends it only once."""

    def __init__(self, standing: Standing, table: Table | None, bottom: int = 0) -> None:
        """The viewer's seat is at the bottom.

        A viewer with no seat keeps the `bottom` that they had.
        """
        self.standing, self.now = standing, timezone.now()
        self._evening, member = standing.evening, standing.member
        self.latest = scene_of(table, standing.viewer) if table else None
        """The hand in play, or else the last."""
        self.bottom = bottom if member is None or member.seat is None else member.seat
        is_dealing = standing.room.running_since is not None
        self.hand = self.latest if is_dealing or self.is_hand_news else None
        """The hand to show. A finished one stays on the table unless dealing has stopped."""

    @property
    def is_hand_news(self) -> bool:
        """Whether the latest hand is in play, or ended too recently for everyone to have seen
        how."""
        latest = self.latest
        return bool(latest and (not latest.is_over or latest.seconds_to_result))

    @property
    def version(self) -> str:
        """Two scenes of one viewer with the same version look the same."""
        room, moves = self.standing.room, self.latest.match.version if self.latest else 0
        return f"{room.version}.{moves}.{room.level(self._evening.now)}.{self.is_hand_news:d}"

    @property
    def stale_at(self) -> datetime | None:
        """When the scene will change merely because time has passed."""
        result_at = self.latest.result_due_at if self.latest and self.is_hand_news else None
        return min(filter(None, [result_at, self.standing.next_level_at]), default=None)

    @cached_property
    def places(self) -> list[Place]:
        """The seats to draw.

        Someone who leaves after a hand is still shown with it, unless replaced.
        """
        evening, count = self._evening, self.standing.room.seat_count
        members, chairs = evening.seated, {}
        by_id = {each.pk: each for each in evening.members}
        for share in evening.shares if self.hand else ():
            member = by_id[share.member_id]
            if member.seat is None:
                members.setdefault(share.seat, member)
            if self.hand and members.get(share.seat) is member:
                chairs[share.seat] = self.hand.chairs[share.position]
        seats = ((self.bottom + spot) % count for spot in range(count))
        return [Place(spot, members.get(at), chairs.get(at)) for spot, at in enumerate(seats)]

    @property
    def is_all_in(self) -> bool:
        """Whether the viewer is all-in. They may yet win, so they aren't offered more chips."""
        hand = self.hand
        return bool(hand and hand.me and not hand.is_over and not hand.view.own.stack)

    @property
    def is_timed_out(self) -> bool:
        """Whether the viewer has timed out in the hand in play.

        The room learns that only at its end.
        """
        hand = self.hand
        is_absent = hand and hand.me and hand.me.seat.absence and not hand.me.seat.has_left
        return bool(is_absent and self._evening.is_mid_hand)


def draw_room(seen: RoomScene, origin: str = "", changed: Changed = always) -> SafeString:
    hand, standing = seen.hand, seen.standing
    html = (
        active_environment()
        .get_template("rooms/table.jinja")
        .render(
            seen=seen,
            standing=standing,
            room=standing.room,
            scene=hand,
            view=hand.view if hand else None,
            chairs=hand.chairs if hand else [],
            origin=origin,
            changed=changed,
        )
    )
    return SafeString(html)
