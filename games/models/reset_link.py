"""A password reset link that an admin hands over. Its row is kept afterwards, as a record."""

from hashlib import sha256

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models.player import Player


def digest(secret: object) -> str:
    return sha256(str(secret).encode()).hexdigest()


def may_reset(admin: Player, player: Player) -> bool:
    """Whether this admin may make a reset link for this player.

    A link gives full access to the account, so only a superuser may make one for staff or for
    anyone with permissions. Nobody may make their own, because a thief with a stolen login or token
    could then set the password.
    """
    if admin == player or not admin.is_staff or not admin.has_perm("games.add_resetlink"):
        return False
    return admin.is_superuser or not player.has_powers


class ResetLink(models.Model):
    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("link", "Open")
        USED = "used", pgettext_lazy("link", "Used")
        EXPIRED = "expired", pgettext_lazy("link", "Expired")
        REVOKED = "revoked", pgettext_lazy("link", "Revoked")
        REPLACED = "replaced", _("Replaced")

    player = models.ForeignKey(Player, models.CASCADE, related_name="reset_links")
    code_digest = models.CharField(max_length=64, unique=True)
    access_digest = models.CharField(max_length=64)
    """A hash of `Player.access` when the link was made, so that a new password or a suspension
    revokes the link."""
    made_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """None for one that was made with `cardsite reset-link`."""
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    ended_as = models.CharField(max_length=10, choices=State, blank=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("password reset link")
        verbose_name_plural = _("password reset links")
        default_permissions = ("add",)
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def state(self) -> State:
        """The link also counts as revoked if its maker would no longer be allowed to make it."""
        if self.ended_as:
            return self.State(self.ended_as)
        if self.expires_at <= timezone.now():
            return self.State.EXPIRED
        is_backed = self.made_by is None or may_reset(self.made_by, self.player)
        is_current = self.access_digest == digest(self.player.access)
        return self.State.OPEN if is_backed and is_current else self.State.REVOKED
