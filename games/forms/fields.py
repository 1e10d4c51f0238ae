"""Form fields that pages, the API and the admin share."""

import re
from typing import Any

from django import forms
from django.utils.text import normalize_newlines


class MultilineField(forms.CharField):
    """Browsers count a line break as one character, but send it as two. Here it is one."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and normalize_newlines(text)


class WholeNumberField(forms.IntegerField):
    """Django's own reads "1.000" as 1, though in Spanish and German it is a thousand."""

    re_decimal = re.compile(r"\.0{0,2}\s*$")
