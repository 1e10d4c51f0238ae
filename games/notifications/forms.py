from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.forms.boundfield import BoundWidget

from games.notifications.channels import CHANNELS
from games.notifications.channels.mail import Mail
from games.notifications.models import Kind


class KindsForm(forms.Form):
    """For each channel that the site has, the kinds that go by it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, channel in CHANNELS.items():
            if key != Mail.key or settings.CARDSITE_SENDS_MAIL:
                self.fields[key] = forms.MultipleChoiceField(
                    label=channel.label,
                    choices=Kind.choices,
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )

    def rows(self) -> Iterator[tuple[str, list[tuple[str, BoundWidget]]]]:
        """Each kind's label, with the label and checkbox of each channel."""
        for at, kind in enumerate(Kind):
            yield str(kind.label), [(str(field.label), field.subwidgets[at]) for field in self]
