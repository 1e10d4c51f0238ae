"""How the site's forms are drawn, and the field for a game's option."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from games.engine.options import Option


class SiteRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"


def option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "initial": option.default, "required": False}
    if isinstance(option.default, bool):
        return forms.BooleanField(**common)
    if isinstance(option.values, range):
        return forms.IntegerField(min_value=option.values[0], max_value=option.values[-1], **common)
    coerce: Callable[[Any], Any] = option.kind
    return forms.TypedChoiceField(
        choices=list(option.values.items()), coerce=coerce, empty_value=None, **common
    )
