"""Serializers for matches. A single match is read from a `Scene`, just as its page is."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.schema import or_null, reference
from games.api.serializers.outputs import Output, SecondsField, maybe_int, page_of
from games.api.shapes import encode
from games.coaching import reviews
from games.engine.reading import Json
from games.models import CoachNote, Match
from games.models.match import Stakes, Status
from games.models.sources import Source
from games.records.scene import Scene


class SeatSerializer(Output):
    seat = serializers.IntegerField(source="position")
    name = serializers.CharField()
    is_bot = serializers.BooleanField(source="bot_mark", help_text="Built in, or a bot account.")
    is_guest = serializers.BooleanField()
    bot_level = serializers.CharField(allow_blank=True, help_text="Empty for any account.")
    bot_style = serializers.CharField(
        source="bot_style.key",
        allow_null=True,
        help_text="How a medium bot plays, if its game has styles: `tight`, `loose` or `wild`.",
    )
    score = maybe_int(help_text="In a list, only once the match has a result.")
    place = maybe_int(source="counted_place", help_text="Null in a void match.")
    outcome = serializers.CharField(
        source="counted_outcome",
        allow_blank=True,
        help_text="The best of two or more accounts has won, even behind a built-in bot.",
    )
    rating_change = maybe_int()
    absence = serializers.CharField(
        allow_blank=True, help_text="`left`, `timed out`, `suspended` or empty."
    )
    to_move = serializers.BooleanField()
    due_at = serializers.DateTimeField(allow_null=True, help_text="When its time runs out.")
    time_bank = SecondsField(help_text="In seconds. `due_at` includes it.")


_show_seat = SeatSerializer().to_representation
"""It keeps nothing between calls, so its fields are made once, and not for every match."""


class StakesField(serializers.ChoiceField):
    def get_attribute(self, instance: Match) -> str:
        """A match that began as rated, and is void or abandoned, is unrated."""
        is_cancelled = instance.stakes == Stakes.RATED and not instance.is_rated
        return Stakes.UNRATED if is_cancelled else instance.stakes


class MatchSummarySerializer(Output):
    id = serializers.CharField()
    game = serializers.CharField(source="game_key")
    variant = serializers.CharField(source="variant_key")
    options = serializers.SerializerMethodField()
    source = serializers.ChoiceField(Source.values, help_text="What made the match.")  # type: ignore[assignment]
    status = serializers.ChoiceField(Status.values)
    stakes = StakesField(["", *Stakes.values], help_text="Rated, or why not.")
    private = serializers.BooleanField()
    casual = serializers.BooleanField()
    allows_bot_accounts = serializers.BooleanField()
    seed_hash = serializers.CharField(allow_null=True, help_text="Null if deals can't be checked.")
    clock = maybe_int()
    seat_count = serializers.IntegerField()
    seats = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)

    @extend_schema_field(reference("Options"))
    def get_options(self, match: Match) -> Any:
        return match.option_values

    @extend_schema_field(SeatSerializer(many=True))
    def get_seats(self, match: Match) -> Any:
        return [_show_seat(seat) for seat in sorted(match.seats.all(), key=lambda s: s.position)]


class LineSerializer(Output):
    name = serializers.CharField(source="author.name")
    text = serializers.CharField()
    sent_at = serializers.DateTimeField()


class MatchSerializer(MatchSummarySerializer):
    """The match as the caller may see it."""

    seat = serializers.SerializerMethodField()
    view = serializers.SerializerMethodField(help_text="With the legal moves.")
    turn = serializers.SerializerMethodField(help_text="Send it back with the move.")
    default_move = serializers.SerializerMethodField(help_text="The most passive legal move.")
    is_settled = serializers.SerializerMethodField(help_text="No move left can change a score.")
    chat = serializers.SerializerMethodField(help_text="The latest lines. A spectator gets none.")
    rematch_offered_by = serializers.SerializerMethodField(help_text="Accept with `rematch/`.")
    rematch = serializers.SerializerMethodField(help_text="Its id, if the caller may follow it.")
    reserved_for = serializers.SerializerMethodField(help_text="Those who are still to sit down.")
    admin_reason = serializers.SerializerMethodField(help_text="Why an admin voided or ended it.")

    def to_representation(self, instance: Scene) -> Json:
        self.scene = instance
        return super().to_representation(instance.match)

    @extend_schema_field(SeatSerializer(many=True))
    def get_seats(self, match: Match) -> Any:
        return [_show_seat(chair.seat) | {"score": chair.score} for chair in self.scene.chairs]

    @extend_schema_field(LineSerializer(many=True))
    def get_chat(self, match: Match) -> Any:
        lines = self.scene.chat.lines
        return LineSerializer(lines, many=True).data if lines else []

    def get_rematch_offered_by(self, match: Match) -> list[str]:
        return [player.name for player in self.scene.rematch_offered_by]

    def get_rematch(self, match: Match) -> str | None:
        return self.scene.rematch.pk if self.scene.rematch else None

    def get_reserved_for(self, match: Match) -> list[str]:
        return [player.name for player in self.scene.asked_back]

    def get_admin_reason(self, match: Match) -> str | None:
        return self.scene.ruling.reason if self.scene.ruling else None

    def get_is_settled(self, match: Match) -> bool:
        return self.scene.is_settled

    def get_seat(self, match: Match) -> int | None:
        return self.scene.me.position if self.scene.me else None

    @extend_schema_field(or_null("View"))
    def get_view(self, match: Match) -> Any:
        return encode(self.scene.view)

    def get_turn(self, match: Match) -> str | None:
        """The turn is a string, so that a client can't mistake turn 0 for false."""
        return str(self.scene.me.seat.turn) if self.scene.me and self.scene.my_turn else None

    @extend_schema_field(or_null("Move"))
    def get_default_move(self, match: Match) -> Any:
        moves = match.game.rules.moves(self.scene.view) if self.scene.my_turn else ()
        return encode(next(iter(moves), None))


@extend_schema_field(reference("View"))
class ViewField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Any) -> Any:
        return encode(value)


class SeenRoundSerializer(Output):
    number = serializers.IntegerField()
    view = ViewField(help_text="The caller's, when the round was over.")


class RoundSerializer(SeenRoundSerializer):
    seat_views = serializers.ListField(
        child=ViewField(), help_text="Empty if the game keeps secrets."
    )


class ReplaySerializer(Output):
    match = MatchSummarySerializer()
    rounds = RoundSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of later rounds.")


class DealSerializer(Output):
    number = serializers.IntegerField()
    seats = serializers.ListField(child=serializers.IntegerField(), help_text="In dealing order.")
    hands = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    stock = serializers.ListField(child=serializers.CharField())
    is_button_drawn = serializers.BooleanField(help_text="From the seed. It is dealt to last.")


class DealsSerializer(Output):
    hash = serializers.CharField()
    seed = serializers.CharField()
    game = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField(allow_null=True))
    values = serializers.ListField(child=serializers.CharField(allow_blank=True))
    rounds = DealSerializer(many=True)


class HintSerializer(Output):
    move = serializers.SerializerMethodField()
    reason = serializers.CharField(help_text="In the caller's language. Empty if there is none.")

    @extend_schema_field(reference("Move"))
    def get_move(self, hint: Json) -> Any:
        return encode(hint["move"])


class NoteSerializer(Output):
    round = serializers.IntegerField()
    step = serializers.IntegerField(help_text="In the replay page, the moment before the move.")
    findings = serializers.DictField(help_text="Each game's coach has its own keys.")
    reason = serializers.SerializerMethodField(
        help_text="In the caller's language. Empty if there is none."
    )

    def get_reason(self, note: CoachNote) -> str:
        return reviews.reason_for(note)


class CoachingSerializer(Output):
    is_done = serializers.BooleanField()
    studied = serializers.IntegerField()
    moves = serializers.IntegerField(source="seat.turn")
    notes = NoteSerializer(many=True)


MatchPage = page_of(MatchSummarySerializer)
