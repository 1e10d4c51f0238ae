"""The coach's reviews. They are kept, because they take a while to work out."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.constraints import Constrained, unique
from games.models.seat import Seat


class Coaching(Constrained):
    """The review of one seat's moves."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="coaching")
    studied = models.PositiveIntegerField(default=0, help_text="How many of the seat's moves.")
    due_at = models.DateTimeField(
        null=True, blank=True, default=timezone.now, help_text="When a server may next take it up."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="coaching_due"
            )
        ]

    def __str__(self) -> str:
        return f"Coaching of seat {self.seat_id}"

    @property
    def is_done(self) -> bool:
        return self.studied >= self.seat.turn

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and not self.is_done


class CoachNote(Constrained):
    coaching = models.ForeignKey(Coaching, models.CASCADE, related_name="notes", db_index=False)
    round = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    findings = models.JSONField()

    class Meta:
        ordering = ["round", "step"]
        constraints = [unique("coaching", "round", "step", message=_("This move has its note."))]

    def __str__(self) -> str:
        return f"Note on round {self.round}, step {self.step}"
