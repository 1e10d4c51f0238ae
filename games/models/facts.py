"""Rounds, and what every game's fact tables have in common."""

from typing import ClassVar, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Fact
from games.models.constraints import Constrained, check, one_of, unique
from games.models.match import Match
from games.models.seat import Seat


class Round(Constrained):
    """One throw, one deal or one poker hand."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            unique("match", "number", message=_("The match already has a round with this number.")),
            check(
                "number_from_one",
                models.Q(number__gte=1),
                field="number",
                message=_("Rounds count from 1."),
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class FactRow(Constrained):
    """A stored fact. It has a field of the same name for each field of its `fact` class.

    Only the ledger writes these rows, and nothing changes them afterwards.
    """

    fact: ClassVar[type[Fact]]
    is_public: ClassVar[bool] = False
    """Whether everyone at the table saw the fact as it happened."""
    objects: ClassVar[models.Manager[Self]]

    round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    sequence = models.PositiveIntegerField(help_text="Its place among all of the match's facts.")

    class Meta:
        abstract = True
        constraints = [
            unique("round", "sequence", message=_("Another fact has this place in the round."))
        ]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.sequence}"


class Maker(models.TextChoices):
    PLAYER = "player", _("Whoever holds the seat")
    STAND_IN = "stand-in", _("A stand-in bot")
    CLOCK = "clock", _("The clock")


class MoveRow(FactRow):
    """A fact that is a seat's own move."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.CharField(max_length=10, choices=Maker, default=Maker.PLAYER)

    class Meta(FactRow.Meta):
        abstract = True
        constraints = [
            *FactRow.Meta.constraints,
            one_of("made_by", Maker.values, message=_("A move is by a player, stand-in or clock.")),
        ]
