"""The fields of the site's settings."""

from difflib import get_close_matches
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.errors import quoted
from games.engine.marks import one_line
from games.models.site import time_zones


class LineField(forms.CharField):
    """A field for one line of text.

    The site's name goes into mail subjects, which can't have line breaks.
    """

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ZoneField(forms.ChoiceField):
    """It reads `america/new york` as `America/New_York`. For a bare city, it suggests the zone."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=time_zones, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").strip()
        zones = {name.lower(): name for name, _label in time_zones()}
        key = "_".join(typed.lower().split())
        if key in zones or not key:
            return zones.get(key, "")
        near = [each for each in zones if each.endswith(f"/{key}")] or get_close_matches(key, zones)
        message = _("There is no time zone %(given)s. Give one such as %(example)s.")
        values = {"given": quoted(typed), "example": zones[near[0]] if near else "Europe/Berlin"}
        raise forms.ValidationError(message % values, "unknown_zone")
