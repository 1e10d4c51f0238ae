from django.db import models

from games.models.constraints import one_row


class Heartbeat(models.Model):
    """One row, which running servers keep up to date. Its age is how long the site was down."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [one_row()]

    def __str__(self) -> str:
        return f"Heartbeat at {self.seen_at}"
