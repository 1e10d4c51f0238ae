"""The filters of the history page and of the API's list of matches."""

from dataclasses import fields
from typing import Any

from django import forms

from games.engine.errors import quoted
from games.engine.translation import gettext_lazy as _
from games.engine.translation import pgettext_lazy
from games.models import Player
from games.models.seat import Outcome
from games.records.history import Criteria
from games.registry import GAMES

ANY = pgettext_lazy("filter", "Any")


class PlayerField(forms.CharField):
    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        try:
            return Player.objects.get_by_natural_key(name) if name else None
        except Player.DoesNotExist:
            message = _("Nobody here is called %(name)s.") % {"name": quoted(name)}
            raise forms.ValidationError(message, "unknown_player") from None


def _games() -> list[tuple[str, str]]:
    return [("", ANY), *((game.key, game.title) for game in GAMES.values())]


def _variants() -> list[tuple[str, str]]:
    variants = (variant for game in GAMES.values() for variant in game.rules.variants)
    return [("", ANY), *((variant.key, variant.title) for variant in variants)]


class HistoryForm(forms.Form):
    player = PlayerField(
        required=False, label=_("Player"), widget=forms.TextInput({"placeholder": _("Everyone")})
    )
    opponent = PlayerField(
        required=False, label=_("Opponent"), widget=forms.TextInput({"placeholder": _("Anyone")})
    )
    game = forms.ChoiceField(required=False, label=_("Game"), choices=_games)
    variant = forms.ChoiceField(required=False, label=_("Variant"), choices=_variants)
    result = forms.ChoiceField(
        required=False, label=_("Result"), choices=[("", ANY), *Outcome.choices]
    )
    since = forms.DateField(
        required=False,
        label=pgettext_lazy("first day", "From"),
        widget=forms.DateInput({"type": "date"}),
    )
    until = forms.DateField(
        required=False,
        label=pgettext_lazy("last day", "To"),
        widget=forms.DateInput({"type": "date"}),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        wanted = self.criteria = Criteria(
            **{each.name: self.cleaned_data[each.name] for each in fields(Criteria)}
        )
        if wanted.result and not wanted.player:
            self._refuse("result", _("Name a player too, to say whose result."), "player_needed")
        if wanted.opponent and wanted.opponent == wanted.player:
            self._refuse("opponent", _("Nobody is their own opponent."), "own_opponent")
        if wanted.since and wanted.until and wanted.since > wanted.until:
            self._refuse("until", _("The last day can't be before the first."), "days_reversed")
        if wanted.game and wanted.variant:
            game = GAMES[wanted.game]
            if wanted.variant not in [variant.key for variant in game.rules.variants]:
                message = _("That is no variant of %(game)s.") % {"game": game.title}
                self._refuse("variant", message, "unknown_variant")
        return self.cleaned_data

    def _refuse(self, field: str, message: str, code: str) -> None:
        self.add_error(field, forms.ValidationError(message, code))

    @property
    def is_narrowed(self) -> bool:
        return any(self.data.get(each.name) for each in fields(Criteria) if each.name != "player")
