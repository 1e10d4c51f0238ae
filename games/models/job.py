"""The outbox: work that a transaction has asked for, and that a server is still to do."""

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobQuerySet(models.QuerySet["Job"]):
    def failed(self) -> Self:
        """The jobs that have used up their attempts."""
        return self.exclude(failed_at=None)


class Job(models.Model):
    """One queued job. Its row is deleted when it succeeds, but a periodic job keeps its row."""

    name = models.CharField(
        _("name"), max_length=200, help_text=_("The dotted path of the function to call.")
    )
    arguments = models.JSONField(_("arguments"), default=dict, blank=True)
    is_periodic = models.BooleanField(_("periodic"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    run_at = models.DateTimeField(
        _("next try"),
        null=True,
        blank=True,
        default=timezone.now,
        help_text=_("While a server runs the job, it keeps moving this a little way ahead."),
    )
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    claim = models.UUIDField(
        null=True, editable=False, help_text="Only the run that holds this may finish the job."
    )
    error = models.TextField(_("last error"), blank=True)
    failed_at = models.DateTimeField(
        _("failed"), null=True, blank=True, help_text=_("When it used up its attempts.")
    )

    objects = JobQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("job"), _("jobs")
        indexes = [models.Index(fields=["run_at"], name="job_due")]
        constraints = [
            models.UniqueConstraint(
                name="games_job_periodic_once",
                fields=["name"],
                condition=models.Q(is_periodic=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.name.rpartition('.')[2]} {self.pk}"
