from django import forms

from games.engine.cards import Cards, read_card
from games.engine.reading import read_word
from games.engine.translation import gettext_lazy as _
from games.models.refusals import as_validation_error
from games.poker.facts import DRAW, Action, Bet, Move, Swap
from games.registry import MoveForm


class ActionForm(MoveForm):
    """`amount` counts for a raise alone, and `cards` for a draw: a page always sends both."""

    action = forms.CharField(error_messages={"required": _("Choose what to do.")})
    amount = forms.Field(required=False)
    cards = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_action(self) -> str:
        with as_validation_error():
            words = {word: word for word in (*map(str, Action), DRAW)}
            return read_word(self.cleaned_data["action"], _("The action"), words)

    def clean_amount(self) -> int | None:
        """None for anything but a whole number. The rules refuse it, since they know the range."""
        try:
            return forms.IntegerField().to_python(self.cleaned_data["amount"])
        except forms.ValidationError:
            return None

    def clean_cards(self) -> Cards:
        with as_validation_error():
            return tuple(map(read_card, self.cleaned_data["cards"] or ()))

    def move(self) -> Move:
        if self.cleaned_data["action"] == DRAW:
            return Swap(self.cleaned_data["cards"])
        action = Action(self.cleaned_data["action"])
        return Bet(action, self.cleaned_data["amount"] if action is Action.RAISE else None)
