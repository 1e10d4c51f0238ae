from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Variant
from games.forms.clocks import ClockForm
from games.models import Player
from games.models.refusals import as_validation_error
from games.registry import GAMES, Game
from games.social.friends import find_other


def _variants() -> dict[str, tuple[Game, Variant]]:
    return {f"{g.key} {v.key}": (g, v) for g in GAMES.values() for v in g.rules.variants}


class ChallengeForm(ClockForm):
    variant = forms.TypedChoiceField(
        label=_("Game"),
        choices=lambda: [(key, variant.title) for key, (_game, variant) in _variants().items()],
        coerce=lambda key: _variants()[key],
        help_text=_("If it needs more than two players, bots take the other seats."),
    )
    will_add_value = forms.BooleanField(required=False)


class NameForm(forms.Form):
    """A form that takes another player's name."""

    name = forms.CharField(
        label=_("Name"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_name(self) -> Player:
        with as_validation_error():
            return find_other(self.player, self.cleaned_data["name"])
