"""The organiser's forms. `terms.py` decides which choices are allowed."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.choices import CallableChoiceIterator

from games.engine.durations import DAY, HOUR, MINUTE, clock_label, exactly
from games.engine.errors import BadTerm
from games.engine.options import Option, Options
from games.engine.rules import Variant
from games.engine.translation import gettext_lazy as _
from games.forms.base import option_field, read_options
from games.forms.clocks import CLOCKS
from games.forms.fields import WholeNumberField
from games.models.refusals import validation_error
from games.models.site import time_zones
from games.models.zone import site_zone
from games.registry import Game
from games.tables.create import DEFAULT_CLOCK
from games.tournaments.duration import describe_round
from games.tournaments.models import Format
from games.tournaments.models.tournament import LONGEST_NAME
from games.tournaments.terms import (
    DEFAULT_BREAK,
    DEFAULT_ROUNDS,
    MOST_ROUNDS,
    Terms,
    may_be_duplicate,
)

BREAKS = (10, DEFAULT_BREAK, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY)
BY_HAND = "hand"


class StartForm(forms.Form):
    """A start time. A script selects the browser's time zone, or else the organiser can."""

    starts_at = forms.DateTimeField(
        required=False,
        label=_("Start"),
        help_text=_("Leave it empty to start by hand."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    time_zone = forms.CharField(
        required=False,
        label=_("Time zone"),
        widget=forms.Select(choices=CallableChoiceIterator(time_zones)),
        initial=lambda: site_zone().key,
    )

    def full_clean(self) -> None:
        """Read the time in the chosen zone.

        Django refuses one that a change of clocks skips or repeats.
        """
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in dict(time_zones()) else None):
            super().full_clean()

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        if self.data.get("starts_at") and zone not in dict(time_zones()):
            raise forms.ValidationError(_("Choose your time zone from the list."), "unknown_zone")
        return zone

    @property
    def start(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        return start


class TournamentForm(StartForm):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"maxlength": LONGEST_NAME}))
    format = forms.ChoiceField(
        label=_("Format"), choices=Format.choices, initial=Format.LEAGUE, widget=forms.RadioSelect
    )
    rounds = WholeNumberField(
        required=False,
        label=_("Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        widget=forms.NumberInput({"placeholder": DEFAULT_ROUNDS}),
    )
    duplicate = forms.BooleanField(
        required=False,
        label=_("Duplicate"),
        help_text=_(
            "Every table gets the same cards, so luck drops out. It needs five entrants, and a "
            "fixed number of deals."
        ),
    )
    clock = forms.TypedChoiceField(
        label=_("Clock"),
        help_text=_("With an hour or more, players needn't be online together."),
        choices=[(seconds, clock_label(seconds)) for seconds in CLOCKS],
        initial=DEFAULT_CLOCK,
        coerce=int,
    )
    break_seconds = forms.ChoiceField(
        label=_("Break between rounds"),
        choices=[
            *((seconds, exactly(seconds)) for seconds in BREAKS),
            (BY_HAND, _("I start each round by hand")),
        ],
        initial=DEFAULT_BREAK,
    )
    private = forms.BooleanField(
        required=False,
        label=_("By link only"),
        help_text=_("It isn't listed. Only people with the link can enter or watch."),
    )
    allows_bot_accounts = forms.BooleanField(
        required=False,
        label=_("Let bot accounts enter"),
        help_text=_("Programs that players have written, as for a class or a contest."),
    )

    def __init__(self, game: Game, variant: Variant, data: Any = None) -> None:
        super().__init__(data)
        self.game, self.variant = game, variant
        declared = game.rules.options.declared()
        self.fields |= {
            f"option_{name}": option_field(declared[name]) for name in variant.adjustable
        }
        seats = Option(_("Seats at a table"), variant.default_seats, variant.seats)
        self.fields["seats"] = option_field(seats)
        if not may_be_duplicate(game):
            del self.fields["duplicate"]

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option_{name}"] for name in self.variant.adjustable]

    @property
    def round_length(self) -> str:
        """A sentence on how long a round will take, from whichever choices are valid so far."""
        self.is_valid()
        given = getattr(self, "cleaned_data", {})
        try:
            options = self._options(given)
        except forms.ValidationError:
            return ""
        seats = given.get("seats") or self.variant.default_seats
        return describe_round(self.game, options, seats, given.get("clock", DEFAULT_CLOCK))

    def clean_break_seconds(self) -> int | None:
        chosen = self.cleaned_data["break_seconds"]
        return None if chosen == BY_HAND else int(chosen)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        options = self._options(given)
        if self.errors:
            return given
        if given["format"] == Format.KNOCKOUT:  # The page hides these, but still sends them.
            given |= {"rounds": None, "duplicate": False}
        chosen = {name: given[name] for name in Terms.__annotations__ if name in given}
        self.terms = Terms(game=self.game, options=options, **chosen)
        try:
            self.terms.columns()
        except BadTerm as refusal:
            self.add_error(refusal.field, validation_error(refusal))
        return given

    def _options(self, given: dict[str, Any]) -> Options:
        typed = {name: given.get(f"option_{name}") for name in self.variant.adjustable}
        return read_options(self.game, self.variant, typed)
