from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.constraints import Constrained, check, one_of
from games.models.match import ID_LENGTH, new_match_id
from games.poker.variants import VARIANTS, PokerVariant
from games.rooms.blinds import Blinds

LEAST_BIG_BLINDS = 20
"""The fewest big blinds that a player may sit down with, in a cash room."""


class Kind(models.TextChoices):
    CASH = "cash", pgettext_lazy("kind of poker room", "Cash")
    TOURNAMENT = "tournament", pgettext_lazy("kind of poker room", "Tournament")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("poker room", "Open")
    PLAYING = "playing", pgettext_lazy("poker room", "Playing")
    PAUSED = "paused", pgettext_lazy("poker room", "Paused")
    CLOSED = "closed", pgettext_lazy("poker room", "Closed")


UNCLOSED = (Status.OPEN, Status.PLAYING, Status.PAUSED)


class Room(Constrained):
    """Only `changes.changing` may write to a room or to any of its rows."""

    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.CASH)
    variant_key = models.CharField(_("variant"), max_length=20)
    seat_count = models.PositiveSmallIntegerField()
    buy_in = models.PositiveIntegerField(
        _("buy-in"),
    )
    level_values = models.JSONField(
        _("levels"), help_text=_("Each is a small blind, a big blind and an ante. Cash has one.")
    )
    level_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    entry_closes_after_level = models.PositiveSmallIntegerField(null=True, blank=True)
    clock = models.PositiveIntegerField(
        _("clock"), null=True, blank=True, help_text=_("Seconds for a move.")
    )
    private = models.BooleanField(_("private"), default=True)
    needs_approval = models.BooleanField(
        default=False, help_text=_("The host approves each arrival and purchase.")
    )
    host = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("host"), related_name="hosted_rooms"
    )
    removed = models.ManyToManyField(
        Player, blank=True, related_name="+", help_text=_("Those whom the host sent away.")
    )

    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    next_status = models.CharField(
        max_length=10, choices=Status, blank=True, help_text=_("Once the hand in play has ended.")
    )
    hands_played = models.PositiveIntegerField(_("hands played"), default=0)
    version = models.PositiveIntegerField(default=0, help_text=_("Goes up with every change."))
    time_before = models.DurationField(
        default=timedelta(0), help_text=_("How long play had run when it last stopped.")
    )
    running_since = models.DateTimeField(
        null=True, blank=True, help_text=_("Empty while the room is paused or waits for players.")
    )

    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    started_at = models.DateTimeField(_("started at"), null=True, blank=True)
    active_at = models.DateTimeField(
        default=timezone.now, help_text=_("When a hand last ended, or someone last did something.")
    )
    closed_at = models.DateTimeField(_("closed at"), null=True, blank=True)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text=_("When it next deals, frees a seat or closes by itself.")
    )
    credited_until = models.DateTimeField(
        null=True, blank=True, help_text=_("Time lost to outages before this was given back.")
    )

    class Meta:
        verbose_name, verbose_name_plural = _("poker room"), _("poker rooms")
        constraints = [
            one_of("kind", Kind.values, message=_("A room is for cash or a tournament.")),
            one_of("status", Status.values, message=_("That is not a status.")),
            one_of("next_status", ["", "paused", "closed"], message=_("That is not a status.")),
            check(
                "buy_in_has_chips",
                models.Q(buy_in__gt=0),
                field="buy_in",
                message=_("A buy-in is at least one chip."),
            ),
            check(
                "only_tournaments_have_levels",
                models.Q(kind="cash", level_minutes=None, entry_closes_after_level=None)
                | models.Q(
                    kind="tournament",
                    level_minutes__isnull=False,
                    level_minutes__gt=0,
                    entry_closes_after_level__isnull=False,
                ),
                field="level_minutes",
                message=_("A tournament's levels have a length, and a cash room has no levels."),
            ),
            check(
                "closed_has_time",
                models.Q(status="closed", closed_at__isnull=False)
                | (~models.Q(status="closed") & models.Q(closed_at=None)),
                field="closed_at",
                message=_("A closed room has a closing time, and no other room does."),
            ),
        ]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="room_due"
            ),
            models.Index(fields=["status", "created_at"], name="room_by_status"),
            models.Index(fields=["closed_at"], name="room_history"),
        ]

    def __str__(self) -> str:
        return gettext("room %(id)s") % {"id": self.id}

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.id])

    @property
    def variant(self) -> PokerVariant:
        return VARIANTS[self.variant_key]

    @property
    def is_tournament(self) -> bool:
        return self.kind == Kind.TOURNAMENT

    @property
    def is_closed(self) -> bool:
        return self.status == Status.CLOSED

    @property
    def levels(self) -> list[Blinds]:
        return [Blinds(*level) for level in self.level_values]

    @property
    def least_buy_in(self) -> int:
        if self.is_tournament:
            return self.buy_in
        return min(LEAST_BIG_BLINDS * self.levels[0].big, self.buy_in)

    def time_played(self, now: datetime) -> timedelta:
        """The time on the levels' clock, which stops while no hands are being dealt."""
        running = now - self.running_since if self.running_since else timedelta(0)
        return self.time_before + max(running, timedelta(0))

    def level(self, now: datetime) -> int:
        """Counted from 1. The last level lasts to the end."""
        return min(self._levels_over(now) + 1, len(self.level_values))

    def blinds(self, now: datetime) -> Blinds:
        """The blinds for a hand that is dealt now."""
        return self.levels[self.level(now) - 1]

    def next_blinds(self, now: datetime) -> Blinds | None:
        return next(iter(self.levels[self.level(now) :]), None)

    def time_to_next_level(self, now: datetime) -> timedelta | None:
        if not self.level_minutes or not self.next_blinds(now):
            return None
        return timedelta(minutes=self.level_minutes) * self.level(now) - self.time_played(now)

    def is_entry_open(self, now: datetime) -> bool:
        if self.entry_closes_after_level is None or self.status in (Status.OPEN, Status.CLOSED):
            return not self.is_closed
        return self._levels_over(now) < self.entry_closes_after_level

    def _levels_over(self, now: datetime) -> int:
        minutes = self.level_minutes
        return self.time_played(now) // timedelta(minutes=minutes) if minutes else 0
