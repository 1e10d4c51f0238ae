"""A room's terms, as a host types them. `Terms` says which are allowed."""

from collections.abc import Callable
from typing import Any

from django import forms

from games.engine.durations import clock_label
from games.engine.errors import BadTerm
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.forms.clocks import CLOCKS, ClockForm
from games.forms.fields import WholeNumberField
from games.models.match import SLOW_CLOCK
from games.models.refusals import as_validation_error, validation_error
from games.poker.variants import VARIANTS
from games.rooms.blinds import DEFAULT_BLINDS, DEFAULT_PRESET, PRESETS
from games.rooms.models import Kind
from games.rooms.terms import DEFAULT_BUY_IN, Terms
from games.rooms.typed_blinds import typed_amount, typed_blinds, typed_levels
from games.tables.create import DEFAULT_CLOCK, Clock

OWN_LIST = "own"
_PRESET = _("%(speed)s: %(minutes)s minutes each")
SPEEDS = {
    key: _PRESET % {"speed": each.label, "minutes": each.minutes} for key, each in PRESETS.items()
} | {OWN_LIST: _("My own list")}
TOURNAMENT_FIELDS = ("speed", "levels", "level_minutes", "entry_closes_after_level")


class TypedField(forms.CharField):
    """Text that `read` turns into a value. Left empty, it is None."""

    def __init__(self, read: Callable[[str], object], **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.read = read
        self.widget.attrs |= {"autocomplete": "off", "spellcheck": "false"}

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        with as_validation_error():
            return self.read(text) if text else None


class ChipsField(TypedField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(typed_amount, widget=forms.TextInput({"inputmode": "numeric"}), **kwargs)


class PurchaseForm(forms.Form):
    chips = ChipsField()


class StakesForm(forms.Form):
    """The settings that a host can also change later. No field is required."""

    blinds = TypedField(typed_blinds, label=_("Blinds"), initial=lambda: DEFAULT_BLINDS.label)
    ante = ChipsField(label=_("Ante"), help_text=_("Everyone pays it in every hand."))
    buy_in = ChipsField(label=_("Buy-in"), initial=lambda: intcomma(DEFAULT_BUY_IN))

    def clean(self) -> dict[str, Any]:
        """An ante may be typed as the third number of the blinds."""
        given = self.cleaned_data
        if len(given.get("blinds") or ()) == 3:
            *given["blinds"], ante = given["blinds"]
            if given.get("ante") in (None, 0, ante):
                given["ante"] = ante
            else:
                message = _("The blinds already name an ante of %(ante)s. Give it only once.")
                self.add_error("ante", str(message % {"ante": intcomma(ante)}))
        return given


class RoomForm(StakesForm, ClockForm):
    """An empty form opens a room with the defaults."""

    kind = forms.ChoiceField(
        required=False,
        label=_("Kind of game"),
        choices=Kind.choices,
        initial=Kind.CASH,
        widget=forms.RadioSelect,
    )
    variant = forms.ChoiceField(
        required=False,
        label=_("Variant"),
        choices=[(key, each.title) for key, each in VARIANTS.items()],
    )
    speed = forms.ChoiceField(
        required=False,
        label=_("Levels"),
        initial=DEFAULT_PRESET,
        choices=SPEEDS,
    )
    levels = TypedField(
        typed_levels,
        label=_("Your levels"),
        help_text=_("Such as 10/20, 15/30, 25/50/5, or one to a line. A third number is the ante."),
        widget=forms.Textarea({"rows": 4}),
    )
    level_minutes = WholeNumberField(
        required=False,
        label=_("Minutes in a level"),
        help_text=_("Leave it empty for the preset's, or for 10 with your own list."),
    )
    entry_closes_after_level = WholeNumberField(
        required=False,
        label=_("Last level for arriving and rebuying"),
        help_text=_("Leave it empty for level 4. With 0, entry closes at the start."),
    )
    seats = WholeNumberField(
        required=False, label=_("Seats"), help_text=_("Leave it empty for as many as can play.")
    )
    clock = forms.ChoiceField(
        required=False,
        label=_("Clock"),
        help_text=_("Each player also has a time bank of a minute for the evening."),
        initial=DEFAULT_CLOCK,
        choices=[
            *((seconds, clock_label(seconds)) for seconds in CLOCKS if seconds < SLOW_CLOCK),
            ("off", _("No clock")),
        ],
    )
    needs_approval = forms.BooleanField(
        required=False, label=_("I approve each arrival and purchase")
    )
    public = forms.BooleanField(
        required=False,
        label=_("Public room"),
        help_text=_("It is listed on the home page. Otherwise only people with the link can come."),
    )

    def __init__(self, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self._unused = self._out_of_sight(data or {})

    @property
    def has_folded_errors(self) -> bool:
        return bool(set(self.errors) - {"blinds", "buy_in", "levels"})

    def clean(self) -> dict[str, Any]:
        for name in self._unused:
            self.errors.pop(name, None)
            self.cleaned_data.pop(name, None)
        given = super().clean()
        if given.get("speed") == OWN_LIST and "levels" in given and not given["levels"]:
            self.add_error("levels", str(_("List the levels, such as 10/20, 15/30, 25/50/5.")))
        if not self.errors:
            self.terms = _terms(given)
            try:
                self.terms.columns()
            except BadTerm as refusal:
                self.add_error(refusal.field, validation_error(refusal))
        return given

    @staticmethod
    def _out_of_sight(data: Any) -> tuple[str, ...]:
        """The fields that the page hides for this kind of room.

        Any values left in them are ignored.
        """
        if data.get("kind") != Kind.TOURNAMENT:
            return TOURNAMENT_FIELDS
        return ("blinds",) if data.get("speed") == OWN_LIST else ("levels",)


def _terms(cleaned: dict[str, Any]) -> Terms:
    given = {name: value for name, value in cleaned.items() if value not in (None, "")}
    if speed := given.pop("speed", None):
        given.setdefault("levels", speed)
    given["clock"] = DEFAULT_CLOCK if cleaned["clock"] is Clock.DEFAULT else cleaned["clock"]
    given["private"] = not given.pop("public")
    return Terms(**given)
