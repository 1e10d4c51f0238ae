"""Who may get a full account, and the invitations that let people in.

Signing up and keeping a guest's account both end in `admit`, by page and by API.
"""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from games.admin_log import log_addition, log_change
from games.engine.errors import BadTerm
from games.engine.translation import gettext_lazy as _
from games.models import Arrival, Invitation, Player, SiteSettings
from games.models.codes import read_code
from games.models.invitation import USUAL_DAYS
from games.models.site import SignUps
from games.tables.errors import NotAllowed
from games.transactions import lock, writing

_WHY_NOT = {
    Invitation.State.USED: _("This invitation has already been used."),
    Invitation.State.EXPIRED: _("This invitation has expired."),
    Invitation.State.REVOKED: _("This invitation has been revoked."),
}


class BadInvitation(BadTerm):
    field = "invitation"


class NotAdmitted(NotAllowed):
    pass


REFUSALS = (BadInvitation, NotAdmitted)


def check(pasted: str = "") -> Invitation | None:
    """Raise unless an account could be made now. Return the invitation, if one was given.

    This doesn't spend the invitation. A bad invitation is refused even where none is needed.
    """
    sign_ups = SiteSettings.stored().sign_ups
    if sign_ups == SignUps.CLOSED:
        raise NotAdmitted(_("This site isn't taking new members."), code="sign_ups_closed")
    if not pasted.strip():
        if sign_ups == SignUps.INVITE:
            message = _("You need an invitation to join this site.")
            raise NotAdmitted(message, code="invitation_required")
        return None
    invitation = Invitation.objects.filter(code=read_code(pasted)).first()
    if invitation is None:
        message = _("There is no such invitation. Check that you have the whole link.")
        raise BadInvitation(message, code="invitation_unknown")
    if (state := invitation.state) != Invitation.State.OPEN:
        raise BadInvitation(_WHY_NOT[state], code=f"invitation_{state}")
    return invitation


def admit(player: Player, pasted: str = "") -> None:
    """Check that the player may join, and spend their invitation.

    Call it last in the transaction that makes a full account, so that a refusal rolls that back.
    """
    if code := read_code(pasted):
        _lock(code)
    if invitation := check(pasted):
        Invitation.objects.filter(pk=invitation.pk).update(times_used=F("times_used") + 1)
        invitation.arrivals.create(player=player)


def invite(
    admin: Player | None, uses: int = 1, days: int = USUAL_DAYS, note: str = ""
) -> Invitation:
    """Make an invitation from values that `InvitationForm` has checked.

    A command passes no admin.
    """
    expires_at = timezone.now() + timedelta(days=days)
    with writing():
        invitation = Invitation.objects.create(
            made_by=admin, uses=uses, note=note, expires_at=expires_at
        )
        log_addition(admin, invitation)
    return invitation


def revoke(admin: Player, invitation: Invitation) -> bool:
    """Revoke an invitation, and return whether it was still open. Existing accounts are kept."""
    with writing():
        _lock(invitation.code)
        invitation.refresh_from_db()
        if invitation.state != Invitation.State.OPEN:
            return False
        invitation.revoked_at = timezone.now()
        invitation.save(update_fields=["revoked_at"])
        log_change(admin, invitation, _("Revoked."))
    return True


@receiver(post_save, sender=Player)
def forget_arrival(instance: Player, **kwargs: Any) -> None:
    """Unlink a deleted account from its invitation, whose note could identify it."""
    if instance.deleted_at:
        Arrival.objects.filter(player=instance).delete()


def _lock(code: str) -> None:
    lock(f"invitation {code}")
