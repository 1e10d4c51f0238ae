from django import forms

from games.engine.cards import Cards, read_card
from games.engine.reading import read_word
from games.engine.translation import gettext_lazy as _
from games.models.refusals import as_validation_error
from games.poker.facts import DRAW, SHOW, Action, Bet, Move, Show, Swap
from games.poker.typed_chips import read_chips
from games.registry import MoveForm


class ActionForm(MoveForm):
    """`amount` counts for a raise alone, `cards` for a draw, and `hand` for showing cards."""

    action = forms.CharField(error_messages={"required": _("Choose what to do.")})
    amount = forms.Field(required=False)
    hand = forms.Field(required=False)
    cards = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_action(self) -> str:
        with as_validation_error():
            words = {word: word for word in (*map(str, Action), DRAW, SHOW)}
            return read_word(self.cleaned_data["action"], _("The action"), words)

    def clean_amount(self) -> int | None:
        """The amount, or None if it isn't a whole number.

        The rules then refuse it, and give the range.
        """
        if self.cleaned_data.get("action") != Action.RAISE:
            return None
        with as_validation_error():
            return read_chips(str(self.cleaned_data["amount"]))

    def clean_hand(self) -> int | None:
        if self.cleaned_data.get("action") != SHOW:
            return None
        message = _("The move doesn't say which hand to show.")
        field = forms.IntegerField(error_messages={"required": message, "invalid": message})
        return int(field.clean(self.cleaned_data["hand"]))

    def clean_cards(self) -> Cards:
        with as_validation_error():
            return tuple(map(read_card, self.cleaned_data["cards"] or ()))

    def move(self) -> Move | Show:
        if self.cleaned_data["action"] == SHOW:
            return Show(self.cleaned_data["hand"])
        if self.cleaned_data["action"] == DRAW:
            return Swap(self.cleaned_data["cards"])
        return Bet(Action(self.cleaned_data["action"]), self.cleaned_data["amount"])
