"""Poker rooms in a player's export. Each hand's cards are with the player's other matches."""

from collections.abc import Iterator

from django.db.models import F

from games.accounts.export import exports
from games.engine.reading import Json
from games.models import Player
from games.rooms.models import Line, Member, Request, Room
from games.rooms.serializers import RoomPlayerSerializer, RoomSummarySerializer


@exports("rooms", Room, Room.removed.through, Member, Line)
def rooms(player: Player) -> Iterator[Json]:
    """Every room that the player has sat in. That includes every room that they have hosted."""
    summary, ledger_row = RoomSummarySerializer(), RoomPlayerSerializer()
    for member in player.memberships.select_related("room__host"):
        room = member.room
        played = member.shares.filter(hand__number__lte=room.hands_played).order_by("hand__number")
        yield {
            **summary.to_representation(room),
            "was_removed": room.removed.contains(player),
            "players": map(ledger_row.to_representation, room.members.select_related("player")),
            "transfers": member.transfers.values("kind", "chips", "after_hand", "made_at"),
            "hands": played.values(
                *("seat", "stack_before", "stack_after", "won"),
                number=F("hand__number"),
                match=F("hand__match"),
            ),
            "chat": room.lines.filter(author=player).values("text", "sent_at"),
        }


@exports("room_requests", Request)
def requests(player: Player) -> Iterator[object]:
    own = Request.objects.filter(player=player)
    return iter(own.values("room", "chips", "is_approved", "is_declined"))
