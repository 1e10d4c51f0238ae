"""How the site's forms are drawn, and the field for a game's option."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from games.engine.options import Option, Options
from games.engine.rules import Variant
from games.forms.fields import WholeNumberField
from games.models.refusals import as_validation_error
from games.registry import Game


class SiteRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"


def option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "initial": option.default, "required": False}
    if isinstance(option.default, bool):
        return forms.BooleanField(**common)
    if isinstance(option.values, range):
        return WholeNumberField(min_value=option.values[0], max_value=option.values[-1], **common)
    coerce: Callable[[Any], Any] = option.kind
    return forms.TypedChoiceField(
        choices=list(option.values.items()), coerce=coerce, empty_value=None, **common
    )


def read_options(game: Game, variant: Variant, typed: Mapping[str, object]) -> Options:
    """Build the options from a form's values for this variant. An empty field takes its default."""
    chosen = {name: typed[name] for name in variant.adjustable if typed.get(name) is not None}
    with as_validation_error():
        options: Options = game.rules.options.read({**chosen, **variant.fixed})
    return options
