"""Invitations to join the site. An invitation to a table is a `Reservation`."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.codes import CODE_LENGTH, new_code
from games.models.constraints import Constrained, check
from games.models.match import ID_LENGTH, new_match_id

MOST_USES = 1000
USUAL_DAYS, MOST_DAYS = 7, 365
MAY_SEE = ("games.view_invitation", "games.add_invitation", "games.change_invitation")
"""Any one of these permissions lets staff see the invitations' links."""


class Invitation(Constrained):
    class State(models.TextChoices):
        OPEN = "open", _("Open")
        USED = "used", _("Used up")
        EXPIRED = "expired", _("Expired")
        REVOKED = "revoked", _("Revoked")

    id = models.CharField(
        primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False
    )
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    """It is stored unhashed, so that an admin can copy the link again."""
    note = models.CharField(
        _("note"), max_length=100, blank=True, help_text=_("Whom it is for. Only admins see it.")
    )
    uses = models.PositiveSmallIntegerField(
        _("uses"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_USES)],
        help_text=_("How many accounts can be made with it."),
    )
    times_used = models.PositiveSmallIntegerField(default=0, editable=False)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    """None for one that was made with `cardsite invite`."""
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    expires_at = models.DateTimeField(editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")
        default_permissions = ("add", "change", "view")
        ordering = ["-created_at", "pk"]
        constraints = [
            check(
                "within_its_uses",
                models.Q(times_used__lte=models.F("uses")),
                field="uses",
                message=_("It has already been used more often than that."),
            )
        ]

    def __str__(self) -> str:
        """This goes into the admin's log, so it must never include the code."""
        return self.note or gettext("Invitation %(id)s") % {"id": self.pk[:4]}

    @property
    def path(self) -> str:
        return reverse("join-site", args=[self.code])

    @property
    def state(self) -> State:
        if self.revoked_at:
            return self.State.REVOKED
        if self.times_used >= self.uses:
            return self.State.USED
        return self.State.EXPIRED if self.expires_at <= timezone.now() else self.State.OPEN


class Arrival(models.Model):
    """Records which invitation a player signed up with."""

    invitation = models.ForeignKey(Invitation, models.PROTECT, related_name="arrivals")
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.player)
