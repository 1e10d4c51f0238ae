"""Choosing a table's clock."""

from django import forms

from games.engine.durations import DAY, HOUR, clock_label
from games.engine.translation import gettext_lazy as _
from games.tables.create import DEFAULT_CLOCK, Clock

CLOCKS = (10, 15, 30, 60, 120, 300, HOUR, DAY, 3 * DAY)


class ClockForm(forms.Form):
    """The base of every form that opens a table."""

    clock = forms.ChoiceField(
        required=False,
        label=_("Clock"),
        help_text=_("With an hour or more, players needn't be online together."),
        choices=[
            ("", _("%(clock)s, or none against bots") % {"clock": clock_label(DEFAULT_CLOCK)}),
            ("off", _("No clock")),
            *((seconds, clock_label(seconds)) for seconds in CLOCKS),
        ],
    )

    def clean_clock(self) -> int | Clock | None:
        chosen = self.cleaned_data["clock"]
        if not chosen:
            return Clock.DEFAULT
        return None if chosen == "off" else int(chosen)
