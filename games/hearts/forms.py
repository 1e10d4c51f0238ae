from typing import Any

from django import forms

from games.engine.cards import Card, Cards, read_card
from games.engine.translation import gettext_lazy as _
from games.hearts.rules import check_pass
from games.hearts.state import Move, PassCards, PlayCard
from games.models.refusals import as_validation_error
from games.registry import MoveForm


class CardsForm(MoveForm):
    """Either `card`, to play it, or three `cards`, to pass them."""

    card = forms.CharField(required=False)
    cards = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_card(self) -> Card | None:
        text = self.cleaned_data["card"]
        with as_validation_error():
            return read_card(text) if text else None

    def clean_cards(self) -> Cards:
        with as_validation_error():
            cards = tuple(map(read_card, self.cleaned_data["cards"] or ()))
            if cards:
                check_pass(cards)
        return cards

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors and bool(self.cleaned_data["card"]) == bool(self.cleaned_data["cards"]):
            raise forms.ValidationError(
                _("Choose one card to play, or three cards to pass."), "required"
            )
        return self.cleaned_data

    def move(self) -> Move:
        card = self.cleaned_data["card"]
        return PlayCard(card) if card else PassCards(self.cleaned_data["cards"])
