from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.constraints import Constrained, unique
from games.models.match import Match
from games.models.player import Player


class ReservationQuerySet(models.QuerySet["Reservation"]):
    def held(self) -> Self:
        """The reservations that still hold a seat. A suspended or deleted player's doesn't."""
        return self.filter(is_declined=False, player__is_active=True)


class Reservation(Constrained):
    """Keeps one seat of an open table for a player, until they take it or decline it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reservations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="reservations")
    invited_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    is_declined = models.BooleanField(
        default=False, help_text=_("The seat is free again, and the table is told why.")
    )

    objects = ReservationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [unique("match", "player", message=_("A player has one seat reserved."))]

    def __str__(self) -> str:
        return f"Reservation {self.pk}"
