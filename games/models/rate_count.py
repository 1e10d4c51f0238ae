from django.db import models


class RateCount(models.Model):
    """One caller's count against one rate limit, for servers that share a database."""

    key = models.CharField(primary_key=True, max_length=64)
    """A keyed hash of the limit and the caller, so that no address is stored."""
    hits = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
