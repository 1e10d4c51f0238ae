"""The filters of the history page and of the API's list of matches."""

from dataclasses import fields
from typing import Any

from django import forms

from games.engine.errors import quoted
from games.models import Player
from games.models.seat import Outcome
from games.records.history import Criteria
from games.registry import GAMES


class PlayerField(forms.CharField):
    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        try:
            return Player.objects.get_by_natural_key(name) if name else None
        except Player.DoesNotExist:
            raise forms.ValidationError(f"Nobody here is called {quoted(name)}.") from None


def _games() -> list[tuple[str, str]]:
    return [("", "Any"), *((game.key, game.title) for game in GAMES.values())]


def _variants() -> list[tuple[str, str]]:
    variants = (variant for game in GAMES.values() for variant in game.rules.variants)
    return [("", "Any"), *((variant.key, variant.title) for variant in variants)]


class HistoryForm(forms.Form):
    player = PlayerField(required=False, widget=forms.TextInput({"placeholder": "Everyone"}))
    opponent = PlayerField(required=False, widget=forms.TextInput({"placeholder": "Anyone"}))
    game = forms.ChoiceField(required=False, choices=_games)
    variant = forms.ChoiceField(required=False, choices=_variants)
    result = forms.ChoiceField(required=False, choices=[("", "Any"), *Outcome.choices])
    since = forms.DateField(required=False, label="From", widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(required=False, label="To", widget=forms.DateInput({"type": "date"}))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        wanted = self.criteria = Criteria(
            **{each.name: self.cleaned_data[each.name] for each in fields(Criteria)}
        )
        if wanted.result and not wanted.player:
            self.add_error("result", "Name a player too, to say whose result.")
        if wanted.opponent and wanted.opponent == wanted.player:
            self.add_error("opponent", "Nobody is their own opponent.")
        if wanted.since and wanted.until and wanted.since > wanted.until:
            self.add_error("until", "The last day can't be before the first.")
        if wanted.game and wanted.variant:
            game = GAMES[wanted.game]
            if wanted.variant not in [variant.key for variant in game.rules.variants]:
                self.add_error("variant", f"That is no variant of {game.title}.")
        return self.cleaned_data

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(each.name) for each in fields(Criteria) if each.name != "player")
