from django import forms

from games.models.constraints import choices
from games.registry import MoveForm
from tests.hunch.state import Call, Say


class SayForm(MoveForm):
    call = forms.TypedChoiceField(choices=choices(Call), coerce=Call)

    def move(self) -> Say:
        return Say(self.cleaned_data["call"])
