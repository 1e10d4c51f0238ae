"""What replays and the admin know about the room that a hand was played in."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.models import Match, Player
from games.models.sources import Source
from games.records.containers import Commitment, Container, Placement, contains
from games.rooms.models import Hand, Line, Member, Room, State
from games.rooms.models.room import UNCLOSED


@contains(Source.ROOM)
class Rooms(Container):
    def placement(self, match: Match) -> Placement | None:
        hand = Hand.objects.filter(match=match).select_related("room").first()
        if hand is None:
            return None
        room, before, after = hand.room, hand.number - 1, hand.number + 1
        near = room.hands.filter(number__in=(before, after), number__lte=room.hands_played)
        matches = dict(near.values_list("number", "match"))
        return Placement(
            whole=room,
            has_ended=room.is_closed,
            title=_("The room's ledger") if room.is_closed else _("Back to the room"),
            address=reverse("room-ledger" if room.is_closed else "room", args=[room.pk]),
            label=_("Hand %(number)s") % {"number": intcomma(hand.number)},
            previous=matches.get(before),
            next=matches.get(after),
            chat=whole_chat(room),
        )

    def matches_around(self, player: Player) -> QuerySet[Any, Any]:
        return Hand.objects.filter(room__members__player=player).values("match")

    def rounds_before(self, match: Match) -> int:
        hand = Hand.objects.filter(match=match).first()
        return hand.number - 1 if hand else 0

    def commitments(self, player: Player) -> Iterator[Commitment]:
        seated = player.memberships.filter(room__status__in=UNCLOSED).exclude(state=State.LEFT)
        for member in seated.select_related("room"):
            room = member.room
            others = Member.objects.filter(room=room).exclude(pk=member.pk).select_related("player")
            if room.is_tournament and room.started_at:
                rivals = [each.player for each in others if each.player and each.seat is not None]
                yield Commitment(room, _("They sit out the rest of the tournament."), rivals)
            else:
                yield Commitment(room, _("They sit out, and keep their stack."), ())


def whole_chat(room: Room) -> QuerySet[Line]:
    """All of a room's chat, for an admin who may see a report on the room."""
    return room.lines.select_related("author").order_by("pk")
