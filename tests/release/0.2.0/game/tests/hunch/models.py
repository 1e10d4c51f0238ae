from django.db import models

from games.models import FactRow, MoveRow, Seat
from games.models.cards import CardSetField, card_set
from games.models.constraints import choices, one_of
from tests.hunch import state


class Hand(FactRow):
    fact = state.Dealt

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    cards = CardSetField()

    class Meta(FactRow.Meta):
        constraints = [*FactRow.Meta.constraints, card_set("cards", 1, 1, message="One card.")]


class Saying(MoveRow):
    fact = state.Said
    is_public = True

    call = models.CharField(max_length=4, choices=choices(state.Call))

    class Meta(MoveRow.Meta):
        constraints = [
            *MoveRow.Meta.constraints,
            one_of("call", state.Call, message="High or low."),
        ]


class Point(FactRow):
    fact = state.Scored
    is_public = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
