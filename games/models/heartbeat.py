from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.constraints import check


class Heartbeat(models.Model):
    """One row, which running servers keep up to date. Its age is how long the site was down."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [check("one_row", models.Q(id=1), field="id", message=_("There is one row."))]

    def __str__(self) -> str:
        return f"Heartbeat at {self.seen_at}"
