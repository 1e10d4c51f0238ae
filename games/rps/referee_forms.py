"""A match as people type it, for the referee page."""

import re
from typing import Any

from django import forms

from games.forms.base import option_field
from games.models.refusals import as_validation_error
from games.registry import RefereeForm
from games.rps.referee import Entrant, decide, read_name
from games.rps.state import RpsOptions, Sign, read_sign


class NameField(forms.CharField):
    def clean(self, value: Any) -> str:
        with as_validation_error():
            return read_name(super().clean(value))


class ChoicesField(forms.CharField):
    widget = forms.Textarea({"rows": 2, "placeholder": "rock, paper, scissors"})

    def clean(self, value: Any) -> list[Sign]:
        words = re.findall(r"[^\s,;./|]+", super().clean(value))
        if not words:
            raise forms.ValidationError("Type at least one choice.")
        with as_validation_error():
            return [read_sign(word) for word in words]


class MatchForm(RefereeForm):
    first_name = NameField(label="First player")
    first_choices = ChoicesField(label="First player's choices")
    second_name = NameField(label="Second player")
    second_choices = ChoicesField(label="Second player's choices")
    wins = option_field(RpsOptions.declared()["wins"])
    lead = option_field(RpsOptions.declared()["lead"])

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            self.entrants = [
                Entrant(given[f"{which}_name"], given[f"{which}_choices"])
                for which in ("first", "second")
            ]
            options = RpsOptions.read({key: given[key] for key in ("wins", "lead") if given[key]})
            with as_validation_error():
                self.verdict = decide(self.entrants[0], self.entrants[1], options)
        return given
