from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.models.constraints import Constrained, check, one_of


class Kind(models.TextChoices):
    UNDO = "undo", _("A move taken back")
    FORK = "fork", _("Played on from a replay")
    AGAIN = "again", _("Played again")
    LESSON = "lesson", _("Guided")


class Practice(Constrained):
    """How a practice match came about. It never changes."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="practice")
    kind = models.CharField(_("kind"), max_length=6, choices=Kind)
    origin = models.ForeignKey(
        Match, models.PROTECT, null=True, blank=True, related_name="forks", help_text="It copies."
    )
    round = models.PositiveIntegerField(
        _("round"), default=1, help_text=_("Of the origin, as in its replay.")
    )
    step = models.PositiveIntegerField(_("step"), default=0)
    lesson = models.CharField(
        _("lesson"), max_length=20, blank=True, help_text=_("An undo keeps it.")
    )

    first_try = models.ForeignKey(
        Match,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Its score in one round is shown beside this match's. An undo keeps it.",
    )
    first_round = models.PositiveIntegerField(default=0, help_text="That round's number there.")
    compared_round = models.PositiveIntegerField(default=0, help_text="Its number here.")

    class Meta:
        verbose_name, verbose_name_plural = _("practice match"), _("practice matches")
        constraints = [
            one_of("kind", Kind.values, message=_("That is not a kind of practice.")),
            check(
                "origin_or_lesson",
                (models.Q(kind=Kind.LESSON.value, origin=None) & ~models.Q(lesson=""))
                | (models.Q(origin__isnull=False) & ~models.Q(kind=Kind.LESSON.value)),
                field="origin",
                message=_("A practice match starts from either a lesson or another match."),
            ),
            models.UniqueConstraint(
                fields=["origin"],
                condition=models.Q(kind=Kind.UNDO.value),
                name="practice_one_undo_a_match",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Practice in match %(id)s") % {"id": self.match_id}
