from django import forms

from games.engine.translation import gettext_lazy as _
from games.models.refusals import as_validation_error
from games.registry import MoveForm
from games.rps.state import Sign, Throw, read_sign


class ThrowForm(MoveForm):
    choice = forms.CharField(error_messages={"required": _("Choose rock, paper or scissors.")})

    def clean_choice(self) -> Sign:
        with as_validation_error():
            return read_sign(self.cleaned_data["choice"])

    def move(self) -> Throw:
        return Throw(self.cleaned_data["choice"])
