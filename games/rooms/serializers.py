"""What programs send to a room, and are sent of one."""

from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers.inputs import Input
from games.api.serializers.matches import LineSerializer
from games.api.serializers.outputs import Output, SecondsField, maybe_int, page_of
from games.engine.reading import Json
from games.engine.rules import Level
from games.models.match import LONGEST_CLOCK
from games.rooms.blinds import PRESETS, Blinds
from games.rooms.chat import read_chat
from games.rooms.evening import Evening
from games.rooms.flow import ends_at
from games.rooms.models import Kind, Room, State, Status

_NUMBERS = {"type": "array", "items": {"type": "integer"}, "minItems": 2}


@extend_schema_field({**_NUMBERS, "maxItems": 2})
class BlindsField(serializers.JSONField):
    pass


@extend_schema_field(
    {
        "anyOf": [
            {"type": "string", "enum": list(PRESETS)},
            {"type": "array", "items": {**_NUMBERS, "maxItems": 3}},
        ]
    }
)
class BlindLevelsField(serializers.JSONField):
    pass


class RoomChanges(Input):
    buy_in = serializers.IntegerField(required=False)
    blinds = BlindsField(required=False, help_text="The small blind and the big blind.")
    ante = serializers.IntegerField(required=False)
    needs_approval = serializers.BooleanField(
        required=False, help_text="The host approves each arrival and purchase."
    )


class NewRoom(RoomChanges):
    kind = serializers.CharField(required=False, help_text="`cash` or `tournament`.")
    variant = serializers.CharField(required=False, help_text="One of poker's variants.")
    seats = serializers.IntegerField(required=False, help_text="Left out: the variant's most.")
    levels = BlindLevelsField(
        required=False,
        help_text="A preset, which starts from `blinds` and `ante`, or a list of levels. "
        "Each is a small blind, a big blind and perhaps an ante.",
    )
    level_minutes = serializers.IntegerField(required=False)
    entry_closes_after_level = serializers.IntegerField(
        required=False, help_text="With 0, it closes at the start."
    )
    clock = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=LONGEST_CLOCK,
        help_text="Seconds a move, or null for none. Left out: 30.",
    )
    private = serializers.BooleanField(required=False, help_text="Left out: true.")


class Purchase(Input):
    chips = serializers.IntegerField(
        required=False, allow_null=True, help_text="Left out: all that is allowed."
    )


class NewBot(Input):
    level = serializers.ChoiceField([each.value for each in Level], default=Level.MEDIUM.value)


class Word(serializers.CharField):
    """A string with a few possible values.

    A real enum would rename enums in the released schema.
    """

    def __init__(self, words: list[str], help_text: str = "", **kwargs: Any) -> None:
        known = ", ".join(f"`{word}`" for word in words)
        super().__init__(help_text=f"{help_text} One of {known}.".strip(), **kwargs)


class RoomPlayerSerializer(Output):
    name = serializers.CharField()
    is_bot = serializers.BooleanField(source="bot_mark", help_text="Built in, or a bot account.")
    is_guest = serializers.BooleanField()
    seat = maybe_int(help_text="In the room. A hand's match numbers only those who are dealt in.")
    state = Word(State.values)
    next_state = serializers.CharField(allow_blank=True, help_text="After the hand, or empty.")
    stack = serializers.IntegerField(help_text="As of the last hand's end.")
    bought = serializers.IntegerField()
    taken = serializers.IntegerField(help_text="Taken away on leaving.")
    net = serializers.IntegerField()
    place = maybe_int(help_text="In a tournament that has ended.")
    time_bank = SecondsField(help_text="In seconds.")


class RoomRequestSerializer(Output):
    name = serializers.CharField(source="player.name")
    chips = maybe_int(help_text="Null for all that is allowed.")
    is_approved = serializers.BooleanField(help_text="Then it waits only for the hand to end.")
    is_declined = serializers.BooleanField()


class RoomSummarySerializer(Output):
    id = serializers.CharField()
    kind = Word(Kind.values)
    variant = serializers.CharField(source="variant_key")
    status = Word(Status.values)
    host = serializers.CharField(source="host.name")
    seats = serializers.IntegerField(source="seat_count")
    buy_in = serializers.IntegerField()
    private = serializers.BooleanField()
    hands_played = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)


class RoomSerializer(RoomSummarySerializer):
    """The room as the caller may see it. Give it an `Evening`, and a `viewer` in its context."""

    next_status = serializers.CharField(allow_blank=True, help_text="After the hand, or empty.")
    match = serializers.SerializerMethodField(help_text="The id of the hand in play.")
    last_match = serializers.SerializerMethodField(help_text="The latest hand's, ended or not.")
    players = serializers.SerializerMethodField(help_text="Everyone who ever sat.")
    blinds = serializers.SerializerMethodField(help_text="For a hand that is dealt now.")
    ante = serializers.SerializerMethodField()
    levels = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    level = serializers.SerializerMethodField(help_text="Counted from 1.")
    level_minutes = maybe_int()
    seconds_to_next_level = serializers.SerializerMethodField(help_text="Null at the last level.")
    entry_closes_after_level = maybe_int()
    is_entry_open = serializers.SerializerMethodField()
    ends_at = serializers.SerializerMethodField(help_text="Of a tournament, unless someone rebuys.")
    clock = maybe_int()
    needs_approval = serializers.BooleanField()
    requests = serializers.SerializerMethodField(
        help_text="The caller's own, and for the host those that wait for an answer."
    )
    chat = serializers.SerializerMethodField(help_text="The latest lines. A spectator gets none.")

    def to_representation(self, instance: Evening) -> Json:
        self.evening, self.viewer = instance, self.context["viewer"]
        return super().to_representation(instance.room)

    def get_match(self, room: Room) -> str | None:
        return self.get_last_match(room) if self.evening.is_mid_hand else None

    def get_last_match(self, room: Room) -> str | None:
        return self.evening.hand.match_id if self.evening.hand else None

    @extend_schema_field(RoomPlayerSerializer(many=True))
    def get_players(self, room: Room) -> Any:
        return RoomPlayerSerializer(self.evening.members, many=True).data

    def get_blinds(self, room: Room) -> list[int]:
        return [self._blinds.small, self._blinds.big]

    def get_ante(self, room: Room) -> int:
        return self._blinds.ante

    def get_level(self, room: Room) -> int:
        return room.level(self.evening.now)

    def get_seconds_to_next_level(self, room: Room) -> float | None:
        left = room.time_to_next_level(self.evening.now)
        return None if left is None else left.total_seconds()

    def get_is_entry_open(self, room: Room) -> bool:
        return room.is_entry_open(self.evening.now)

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_ends_at(self, room: Room) -> Any:
        end = ends_at(self.evening)
        return end and serializers.DateTimeField(default_timezone=UTC).to_representation(end)

    @extend_schema_field(RoomRequestSerializer(many=True))
    def get_requests(self, room: Room) -> Any:
        return RoomRequestSerializer(self.evening.requests_for(self.viewer), many=True).data

    @extend_schema_field(LineSerializer(many=True))
    def get_chat(self, room: Room) -> Any:
        return LineSerializer(read_chat(self.evening, self.viewer), many=True).data

    @property
    def _blinds(self) -> Blinds:
        return self.evening.room.blinds(self.evening.now)


RoomPage = page_of(RoomSummarySerializer)
