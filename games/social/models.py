from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.constraints import Constrained, check, unique


class FriendRequest(Constrained):
    """Two people who have each asked are friends."""

    sender = models.ForeignKey(
        Player, models.CASCADE, related_name="requests_sent", db_index=False, verbose_name=_("from")
    )
    recipient = models.ForeignKey(
        Player, models.CASCADE, related_name="requests_received", verbose_name=_("to")
    )
    created_at = models.DateTimeField(_("asked"), default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("friend request"), _("friend requests")
        constraints = [
            unique("sender", "recipient", message=_("You have already asked.")),
            check(
                "two_people",
                ~models.Q(sender=models.F("recipient")),
                field="recipient",
                message=_("Nobody is their own friend."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"
