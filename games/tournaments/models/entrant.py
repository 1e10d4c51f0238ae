from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Player
from games.models.constraints import Constrained, one_of, unique
from games.tournaments.models.tournament import Tournament


class State(models.TextChoices):
    ENTERED = "entered", pgettext_lazy("entrant", "entered")
    WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "withdrawn")
    ABSENT = "absent", pgettext_lazy("entrant", "didn't turn up")
    REMOVED = "removed", pgettext_lazy("entrant", "removed")


class Entrant(Constrained):
    """One row for each player, however often they withdraw and come back."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="tournament_entries")
    state = models.CharField(max_length=10, choices=State, default=State.ENTERED)
    entered_at = models.DateTimeField(default=timezone.now)
    since_round = models.PositiveSmallIntegerField(
        default=1, help_text="The first round after their latest entry."
    )
    seed = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="By rating at the start. A late entrant has none."
    )

    # These are stored for profiles when the tournament finishes. Until then they are computed.
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.FloatField(null=True, blank=True)
    has_won = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            unique("tournament", "player", message=_("This player has already entered.")),
            one_of("state", State.values, message=_("That is not a state.")),
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def is_active(self) -> bool:
        return self.state == State.ENTERED

    def plays_in(self, round_number: int) -> bool:
        """Entering again doesn't give back a seat that was given up by withdrawing."""
        return self.is_active and self.since_round <= round_number

    @property
    def is_removed(self) -> bool:
        return self.state == State.REMOVED
