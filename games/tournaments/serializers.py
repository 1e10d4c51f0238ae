"""What the tournaments' routes take and give."""

from datetime import UTC, datetime, tzinfo
from typing import Any

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.schema import reference
from games.api.serializers.inputs import Input
from games.api.serializers.match_inputs import GameChoice
from games.api.serializers.outputs import EnglishField, Output, maybe_int, page_of
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.match import LONGEST_CLOCK
from games.tables.create import DEFAULT_CLOCK
from games.tournaments.formats.results import Outcome
from games.tournaments.models import Cancellation, Format, State, Status, Tournament
from games.tournaments.overview import Overview, RoundView, SeatView, TableView
from games.tournaments.terms import DEFAULT_BREAK, LONGEST_BREAK, MOST_ROUNDS


class MomentField(serializers.DateTimeField):
    """REST framework would take a time without an offset to be in the site's zone."""

    def default_timezone(self) -> tzinfo:
        return UTC

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if (typed := parse_datetime(value)) is None or timezone.is_naive(typed):
            message = _("Say which zone the time is in, as in 2030-01-31T19:30:00+01:00.")
            raise serializers.ValidationError(str(message), "no_time_zone")
        return moment


def _words(kinds: Any, **kwargs: Any) -> serializers.CharField:
    return serializers.CharField(help_text=f"One of: {', '.join(kinds)}.", **kwargs)


class NewTournament(GameChoice):
    name = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    seats = serializers.IntegerField(required=False, min_value=2, help_text="At each table.")
    rounds = serializers.IntegerField(
        required=False, min_value=1, max_value=MOST_ROUNDS, help_text="Of a league. Left out: 3."
    )
    duplicate = serializers.BooleanField(default=False)
    clock = serializers.IntegerField(
        default=DEFAULT_CLOCK,
        min_value=1,
        max_value=LONGEST_CLOCK,
        error_messages={"null": _("Every table of a tournament has a clock.")},
        help_text="Seconds a move.",
    )
    private = serializers.BooleanField(default=False)
    allows_bot_accounts = serializers.BooleanField(default=False)
    starts_at = MomentField(
        required=False, allow_null=True, help_text="Left out: the organiser starts it."
    )
    break_seconds = serializers.IntegerField(
        default=DEFAULT_BREAK,
        allow_null=True,
        min_value=0,
        max_value=LONGEST_BREAK,
        help_text="Between rounds. With null, the organiser starts each.",
    )


class NewStart(Input):
    starts_at = MomentField(allow_null=True, help_text="With null, the organiser starts it.")


class TableChoice(Input):
    match = serializers.CharField()


class TournamentTermsSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    organiser = serializers.CharField(source="organiser.name")
    game = serializers.CharField(source="game_key")
    variant = serializers.CharField(source="variant.key")
    options = serializers.SerializerMethodField()
    format = _words(Format.values)
    seats = serializers.IntegerField(source="seat_count")
    round_count = maybe_int(help_text="Null for a knock-out.")
    duplicate = serializers.BooleanField()
    clock = serializers.IntegerField()
    private = serializers.BooleanField()
    allows_bot_accounts = serializers.BooleanField()
    starts_at = serializers.DateTimeField(allow_null=True)
    break_seconds = maybe_int()
    status = _words(Status.values)
    cancellation = _words(Cancellation.values, allow_blank=True)
    is_paused = serializers.BooleanField()
    takes_entries = serializers.BooleanField()
    next_round_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)

    @extend_schema_field(reference("Options"))
    def get_options(self, tournament: Tournament) -> Any:
        return tournament.option_values


class TournamentSummarySerializer(TournamentTermsSerializer):
    entrant_count = serializers.IntegerField()
    is_entered = serializers.BooleanField(help_text="The caller is.")


class TournamentSeatSerializer(Output):
    name = serializers.SerializerMethodField(help_text="Null for a built-in bot.")
    place = maybe_int()
    score = maybe_int(help_text="Once the table has ended. Until then, the match has it.")
    points = serializers.FloatField(allow_null=True)
    missed = serializers.BooleanField(help_text="They didn't turn up.")

    def get_name(self, seat: SeatView) -> str | None:
        return seat.player.name if seat.player else None


class TournamentTableSerializer(Output):
    slot = serializers.IntegerField(help_text="In a bracket, 0 and 1 lead to the next stage's 0.")
    match = serializers.CharField(source="match_id", allow_null=True)
    names = serializers.SerializerMethodField(help_text="Of its people.")
    outcome = _words(each for each in Outcome if each is not Outcome.BYE)
    seats = TournamentSeatSerializer(many=True, help_text="Without results under an embargo.")

    def get_names(self, table: TableView) -> list[str]:
        return [player.name for player in table.people]


class TournamentRoundSerializer(Output):
    number = serializers.IntegerField()
    stage = serializers.IntegerField(help_text="Of a knock-out. A replay keeps it.")
    title = EnglishField()
    tables = TournamentTableSerializer(many=True)
    byes = serializers.SerializerMethodField()

    def get_byes(self, round_: RoundView) -> list[str]:
        return [player.name for player in round_.byes]


class TournamentStandingSerializer(Output):
    rank = serializers.IntegerField(source="standing.rank")
    name = serializers.CharField(source="entrant.player.name")
    points = serializers.FloatField(source="standing.points")
    tiebreak = serializers.FloatField(source="standing.tiebreak", help_text="Opponents' points.")
    state = _words(State.values, source="entrant.state")
    is_out = serializers.BooleanField(source="standing.is_out", help_text="Of a knock-out.")
    has_won = serializers.BooleanField()


class TournamentSerializer(TournamentSummarySerializer):
    match = serializers.CharField(allow_null=True, help_text="Where the caller is to play now.")
    rounds = TournamentRoundSerializer(many=True)
    standings = TournamentStandingSerializer(many=True)


class SheetTableSerializer(Output):
    match = serializers.CharField(source="table.match_id")
    names = serializers.SerializerMethodField(help_text="By seat. Null for a built-in bot.")
    points = serializers.ListField(child=serializers.IntegerField(), help_text="Taken, by seat.")

    def get_names(self, line: Any) -> list[str | None]:
        return [seat.player.name if seat.player else None for seat in line.table.seats]


class SheetSerializer(Output):
    deal = serializers.IntegerField(source="number")
    hands = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    tables = SheetTableSerializer(source="lines", many=True)


class SheetsSerializer(Output):
    deals = SheetSerializer(many=True)


TournamentPage = page_of(TournamentSummarySerializer)


def summary(overview: Overview, viewer: Player | None) -> dict[str, Any]:
    """The tournament without rounds or standings. The part that all callers share is cached."""
    row, tournament = overview.row_of(viewer), overview.tournament
    return {
        **overview.remembered("terms", lambda: TournamentTermsSerializer(tournament).data),
        "entrant_count": len(overview.rows) - len(overview.progress.removed),
        "is_entered": bool(row and row.entrant.is_active),
        "match": overview.match_of(viewer),
    }


def whole(overview: Overview, viewer: Player | None) -> dict[str, Any]:
    """The whole tournament, as `TournamentSerializer` describes it."""
    shown = summary(overview, viewer) | overview.remembered("results", lambda: _results(overview))
    if shown["match"] and not Match.objects.filter(pk=shown["match"], finished_at=None).exists():
        shown["match"] = None  # It has just ended, and the job that records that hasn't run yet.
    return shown


def _results(overview: Overview) -> dict[str, Any]:
    return {
        "rounds": TournamentRoundSerializer(overview.rounds, many=True).data,
        "standings": TournamentStandingSerializer(overview.rows, many=True).data,
    }
