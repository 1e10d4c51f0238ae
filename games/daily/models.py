"""A day, each account's one try at it, and the answers that its bots have given.

A try stores no result. Its score and whether it counts are read from its match, so the board is
right as soon as the last card falls, or an admin voids the match.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Self

from django.db import models
from django.db.models import Case, F, Q, Value, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.chance import seed_hash
from games.models import Match, Player, Seat
from games.models.cards import CardSetField
from games.models.constraints import Constrained, check, unique
from games.models.match import Status
from games.models.seeds import SeedField


class Day(Constrained):
    date = models.DateField(_("date"), primary_key=True)
    seed = SeedField(max_length=64, unique=True, editable=False, help_text="It is secret.")
    ends_at = models.DateTimeField(_("ends at"), help_text=_("No try starts after this."))
    closes_at = models.DateTimeField(
        _("closes at"), help_text=_("No try counts after this, and the seed is revealed.")
    )
    expert_deals = models.JSONField(
        null=True, blank=True, help_text="The expert's points in each deal, once it has played."
    )

    class Meta:
        verbose_name = _("day")
        verbose_name_plural = _("days")
        ordering = ["-date"]
        constraints = [
            check(
                "closes_after_end",
                Q(closes_at__gte=F("ends_at")),
                field="closes_at",
                message=_("A day can't close before it ends."),
            )
        ]

    def __str__(self) -> str:
        return gettext("daily deal of %(date)s") % {"date": self.date}

    def get_absolute_url(self) -> str:
        return reverse("daily-day", args=[self.date])

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **kwargs: Any
    ) -> Self:
        """Like a match, it doesn't carry its seed. `SeedField` reads that when it is needed."""
        day = super().from_db(db, field_names, values, **kwargs)
        vars(day).pop("seed", None)
        return day

    @property
    def is_closed(self) -> bool:
        return self.closes_at <= timezone.now()

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def revealed_seed(self) -> str | None:
        return str(self.seed) if self.is_closed else None


class Progress(models.TextChoices):
    PLAYING = "playing", _("In play")
    FINISHED = "finished", pgettext_lazy("try", "Finished")
    LEFT = "left", _("Left unfinished")
    LATE = "late", _("Not finished in time")
    VOID = "void", _("Voided or ended by an admin")


_COUNTS = Q(
    seat__match__status=Status.FINISHED,
    seat__absence="",
    seat__finished_at__lt=F("day__closes_at"),
)
"""Selects the tries that count. The status alone isn't enough, because a match that its player
leaves is finished too."""


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        """The tries that were played to the end in time."""
        return self.filter(_COUNTS)

    def listed(self) -> Self:
        """The tries that appear on a leaderboard."""
        return self.counted().filter(as_guest=False, player__is_active=True)

    def with_progress(self, now: datetime | None = None) -> Self:
        """A prepared query must give `now`."""
        is_playing = Q(seat__match__status=Status.PLAYING, day__closes_at__gt=now or timezone.now())
        is_ruled_out = Q(seat__match__status=Status.VOID) | Q(seat__match__ended_by_admin=True)
        return self.annotate(
            progress=Case(
                When(_COUNTS, then=Value(Progress.FINISHED)),
                When(is_playing, then=Value(Progress.PLAYING)),
                When(is_ruled_out, then=Value(Progress.VOID)),
                When(seat__absence="", then=Value(Progress.LATE)),
                default=Value(Progress.LEFT),
                output_field=models.CharField(),
            )
        )


class Attempt(Constrained):
    """One account's try at one day."""

    day = models.ForeignKey(Day, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="daily_attempts", db_index=False
    )
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="daily_attempt")
    as_guest = models.BooleanField(
        default=False, help_text="A guest made it, and hasn't claimed the account in time."
    )

    objects = AttemptQuerySet.as_manager()

    progress: str
    """Set by `with_progress`."""

    class Meta:
        constraints = [unique("player", "day", message=_("An account has one try a day."))]

    def __str__(self) -> str:
        return f"try of player {self.player_id} on {self.day_id}"

    @property
    def match(self) -> Match:
        return self.seat.match


class Answer(Constrained):
    """What a day's bots do in one position. The first that is stored holds for everyone."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="answers", db_index=False)
    position = models.CharField(max_length=64, help_text="A hash of all that the bot knows.")
    cards: Any = CardSetField(help_text="The three that it passes, or the one that it plays.")

    class Meta:
        constraints = [unique("day", "position", message=_("A position has one answer."))]

    def __str__(self) -> str:
        return f"answer {self.pk} of {self.day_id}"
