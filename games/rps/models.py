from django.db import models
from django.utils.translation import pgettext_lazy

from games.models import FactRow, MoveRow, Seat
from games.models.constraints import choices, one_of, unique
from games.rps import state


class Choice(MoveRow):
    fact = state.Chose

    choice = models.CharField(max_length=8, choices=choices(state.Sign))

    class Meta(MoveRow.Meta):
        verbose_name = pgettext_lazy("fact", "choice")
        constraints = [
            *MoveRow.Meta.constraints,
            one_of("choice", state.Sign, message="A choice is rock, paper or scissors."),
            unique("round", "seat", message="This seat has already chosen in this round."),
        ]


class Reveal(FactRow):
    fact = state.Revealed
    is_public = True

    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, blank=True, related_name="+", verbose_name="winner"
    )

    class Meta(FactRow.Meta):
        verbose_name = pgettext_lazy("fact", "reveal")
        constraints = [unique("round", message="This round has already been decided.")]
