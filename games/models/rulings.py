"""What players report, and what admins rule."""

from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.constraints import Constrained, check, one_of
from games.models.match import ID_LENGTH, Match
from games.models.player import Player

LONGEST_REASON = 1000


def _has_reason() -> models.CheckConstraint:
    return check("has_reason", ~models.Q(reason=""), field="reason", message=_("Give a reason."))


class ReportStatus(models.TextChoices):
    OPEN = "open", _("Open")
    RESOLVED = "resolved", _("Resolved")
    DISMISSED = "dismissed", _("Dismissed")


class Report(Constrained):
    Status = ReportStatus

    match = models.ForeignKey(
        Match, models.CASCADE, verbose_name=_("match"), related_name="reports"
    )
    reporter = models.ForeignKey(
        Player, models.PROTECT, verbose_name=_("reporter"), related_name="+"
    )
    reason = models.TextField(_("reason"), max_length=LONGEST_REASON)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("report"), _("reports")
        constraints = [
            _has_reason(),
            one_of("status", ReportStatus.values, message=_("That is not a status.")),
            models.UniqueConstraint(
                name="games_report_one_open",
                fields=["match", "reporter"],
                condition=models.Q(status="open"),
                violation_error_code="match",
                violation_error_message=_("You have already reported this match."),
            ),
        ]

    def __str__(self) -> str:
        return gettext("Report %(number)s") % {"number": self.pk}


class Kind(models.TextChoices):
    VOID = "void", _("Voided a match")
    END = "end", _("Ended a match")
    SUSPEND = "suspend", _("Suspended a player")
    REINSTATE = "reinstate", _("Reinstated a player")
    RESOLVE = "resolve", _("Resolved a report")
    DISMISS = "dismiss", _("Dismissed a report")
    CLOSE = "close", _("Stopped play for good")
    FACTOR = "factor", _("Removed a second factor")


class Ruling(Constrained):
    """The log of admins' actions. Each is written in the transaction of what it records."""

    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    reason = models.TextField(_("reason"), max_length=LONGEST_REASON)
    made_by = models.ForeignKey(Player, models.PROTECT, verbose_name=_("made by"), related_name="+")
    made_at = models.DateTimeField(_("made at"), default=timezone.now)
    match = models.ForeignKey(
        Match,
        models.PROTECT,
        null=True,
        blank=True,
        verbose_name=_("match"),
        related_name="rulings",
    )
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        verbose_name=_("player"),
        related_name="rulings",
    )
    report = models.ForeignKey(
        Report,
        models.PROTECT,
        null=True,
        blank=True,
        verbose_name=_("report"),
        related_name="rulings",
    )
    whole_type = models.ForeignKey(
        ContentType, models.PROTECT, null=True, blank=True, related_name="+", editable=False
    )
    whole_id = models.CharField(max_length=ID_LENGTH, blank=True, editable=False)
    whole = GenericForeignKey("whole_type", "whole_id")
    """The room, tournament or other container of matches that the ruling is about, if any."""

    class Meta:
        verbose_name, verbose_name_plural = _("ruling"), _("rulings")
        constraints = [
            _has_reason(),
            one_of("kind", Kind.values, message=_("That is not a ruling.")),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def subject(self) -> models.Model | None:
        return self.report or self.match or self.player or self.whole

    @staticmethod
    def about(whole: models.Model) -> models.Q:
        return models.Q(whole_type=ContentType.objects.get_for_model(whole), whole_id=whole.pk)
