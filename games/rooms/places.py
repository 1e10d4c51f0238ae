"""A tournament's places."""

from collections.abc import Iterable

from games.engine import seats
from games.rooms.models import Member, Room


def places(room: Room, members: Iterable[Member]) -> dict[Member, int]:
    """Place players by their chips, then by when they last busted, then by their stack in that
    hand.

    A cash room has no places. Nor does someone who was never dealt in and holds no chips.
    """
    if not room.is_tournament or not room.hands_played:
        return {}
    standings = {member: standing for member in members if (standing := _standing(member))}
    return dict(zip(standings, seats.places(list(standings.values())), strict=True))


def _standing(member: Member) -> tuple[int, ...] | None:
    if member.stack:
        return (member.stack,)
    last = member.shares.order_by("pk").values_list("hand__number", "stack_before").last()
    return (0, *last) if last else None
