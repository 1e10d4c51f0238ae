"""Form fields that pages, the API and the admin share."""

from typing import Any

from django import forms
from django.utils.text import normalize_newlines


class MultilineField(forms.CharField):
    """Browsers count a line break as one character, but send it as two. Here it is one."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and normalize_newlines(text)
