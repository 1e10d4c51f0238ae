"""What programs are sent of a room's past."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers.outputs import Output, maybe_int, page_of
from games.rooms.records.summary import Summary
from games.rooms.serializers import RoomPlayerSerializer, RoomSummarySerializer


class RoomShareSerializer(Output):
    name = serializers.CharField(source="member.name")
    seat = serializers.IntegerField(help_text="In the room.")
    stack_before = serializers.IntegerField()
    stack_after = serializers.IntegerField()
    won = serializers.IntegerField(help_text="From the pots.")


class RoomHandSerializer(Output):
    number = serializers.IntegerField()
    match = serializers.CharField(source="match_id", help_text="Its replay is this match's.")
    finished_at = serializers.DateTimeField(source="match.finished_at")
    level = serializers.IntegerField()
    button = serializers.IntegerField(help_text="A seat of the room.")
    pot = serializers.IntegerField(help_text="0 for a hand that an admin called off.")
    players = RoomShareSerializer(source="shares", many=True)


class RoomResultSerializer(Output):
    name = serializers.CharField(source="member.name")
    is_bot = serializers.BooleanField(source="member.bot_mark")
    bought = serializers.IntegerField(source="member.bought")
    taken = serializers.IntegerField(source="member.taken", help_text="Taken away on leaving.")
    stack = serializers.IntegerField(source="member.stack")
    net = serializers.IntegerField(source="member.net")
    place = maybe_int(source="member.place", help_text="In a tournament that has ended.")
    hands = serializers.IntegerField(help_text="How many they were dealt into.")
    vpip = maybe_int(
        help_text="Of the first betting rounds in which they had a choice, the percentage in which "
        "they called or raised."
    )
    pfr = maybe_int(help_text="The same, for raising.")
    stacks = serializers.ListField(
        child=maybe_int(),
        help_text="By the number of hands played, from 0. Null while they had no chips here.",
    )


class RoomEveningSerializer(Output):
    room = RoomSummarySerializer()
    players = serializers.SerializerMethodField(help_text="By place, or else by net.")
    biggest_pots = RoomHandSerializer(many=True)

    @extend_schema_field(RoomResultSerializer(many=True))
    def get_players(self, summary: Summary) -> Any:
        pairs = zip(summary.styles, summary.stacks, strict=True)
        results = [{**style._asdict(), "stacks": stacks.after} for style, stacks in pairs]
        return RoomResultSerializer(results, many=True).data


class PastRoomSerializer(RoomSummarySerializer):
    players = RoomPlayerSerializer(source="members", many=True)


RoomHandPage = page_of(RoomHandSerializer)
PastRoomPage = page_of(PastRoomSerializer)
