"""Running totals for boards and profiles. All of them can be derived from the matches."""

from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.constraints import Constrained, one_of, one_row, unique
from games.models.player import Player
from games.models.zone import site_zone
from games.prepared import prepared


class Standing(Constrained):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game_key = models.CharField("game", max_length=20)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.game_key} {self._meta.verbose_name} of player {self.player_id}"


class Rating(Standing):
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The rating as it is shown.")
    matches = models.PositiveIntegerField()
    last_played_at = models.DateTimeField()

    class Meta:
        constraints = [unique("player", "game_key", message=_("A player has one rating a game."))]
        indexes = [
            models.Index(
                fields=["game_key", "points", "matches", "last_played_at", "player"],
                name="rating_board",
            )
        ]

    @property
    def is_provisional(self) -> bool:
        return bool(self.matches < settings.CARDSITE_PROVISIONAL_MATCHES)


class Record(Standing):
    """A player's totals over every finished match of one game, rated or not, public or private."""

    won = models.PositiveIntegerField(default=0)
    tied = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    counters = models.JSONField(default=dict, blank=True, help_text="The game's own.")

    class Meta:
        constraints = [unique("player", "game_key", message=_("A player has one record a game."))]

    @property
    def played(self) -> int:
        return self.won + self.tied + self.lost


class Period(models.TextChoices):
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    ALL = "all", _("All time")

    def around(self, moment: datetime, zone: tzinfo | None = None) -> str:
        """The name of the period that holds this moment. Weeks start on Monday."""
        form = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}[self]
        return moment.astimezone(zone or site_zone()).strftime(form)


class Opponents(models.TextChoices):
    PEOPLE = "people", _("Against people")
    BOTS = "bots", _("Against bots")


class Tally(Standing):
    """One player's row on one leaderboard of wins."""

    period = models.CharField(max_length=8)
    opponents = models.CharField(max_length=6, choices=Opponents)
    wins = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            unique(
                "player",
                "game_key",
                "period",
                "opponents",
                message=_("A player has one row a board."),
            ),
            one_of("opponents", Opponents.values, message=_("Opponents are people or bots.")),
        ]
        indexes = [
            models.Index(
                fields=["game_key", "period", "opponents", "-wins", "played", "player"],
                name="tally_board",
            )
        ]


class Filing(models.Model):
    """One row, which says in which time zone the weekly and monthly tallies count each result.

    It follows the site's zone, but changes only together with the tallies, under the lock on the
    results. So the two agree at every moment, even halfway through a change of zone.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    zone = models.CharField(max_length=64, default="UTC")
    next_zone = models.CharField(max_length=64, blank=True, help_text="While results are moved.")
    moved = models.PositiveBigIntegerField(
        default=0, help_text="The results up to this number are in the next zone."
    )

    class Meta:
        default_permissions = ()
        constraints = [one_row()]

    def __str__(self) -> str:
        return f"Tallies filed in {self.zone}"

    @classmethod
    def stored(cls) -> "Filing":
        """The row, or the defaults for a site that has never changed its zone and so has no row."""
        return next(iter(_filings()), None) or cls()

    def zone_of(self, result_number: int) -> ZoneInfo:
        return ZoneInfo(self.next_zone if result_number <= self.moved else self.zone)

    def is_all_in(self, zone: str) -> bool:
        return self.zone == zone and not self.next_zone


@prepared
def _filings() -> models.QuerySet[Filing]:
    return Filing.objects.all()
