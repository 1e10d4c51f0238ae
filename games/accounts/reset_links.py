"""Making, revoking and using the password reset links that an admin hands over."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from games.accounts.services import revoke_tokens
from games.admin_log import log_change
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player, ResetLink
from games.models.codes import new_code, read_code
from games.models.reset_link import digest, may_reset
from games.tables.errors import NotAllowed
from games.transactions import writing

LASTS = timedelta(days=3)

State = ResetLink.State
_WHY_NOT = {
    State.USED: _("This link has already been used."),
    State.EXPIRED: _("This link has expired."),
    State.REVOKED: _("This link has been revoked."),
    State.REPLACED: _("This link has been replaced by a newer one."),
}


@dataclass(frozen=True)
class NewLink:
    """A link that has just been made. Only its hash is stored, so it can't be shown again."""

    path: str
    expires_at: datetime


def make(admin: Player | None, player: Player) -> NewLink:
    """Make a link, replacing any earlier one.

    `admin` is None for a command, which may reset anyone.
    """
    code = new_code()
    with writing():
        player = _locked(player)
        check_allowed(admin, player)
        if player.is_guest:
            raise Refused(_("A guest has no password to reset."), code="guest")
        if not player.is_active:
            raise Refused(_("This account is suspended, or has been deleted."), code="inactive")
        _end_open_link(player, State.REPLACED)
        link = player.reset_links.create(
            code_digest=digest(code),
            access_digest=digest(player.access),
            made_by=admin,
            expires_at=timezone.now() + LASTS,
        )
        log_change(admin, player, _("Made a password reset link."))
    return NewLink(reverse("reset-link", args=[code]), link.expires_at)


def revoke(admin: Player, player: Player) -> bool:
    """Revoke the player's link, and return whether they had one that still worked."""
    with writing():
        player = _locked(player)
        check_allowed(admin, player)
        if was_open := _end_open_link(player, State.REVOKED):
            log_change(admin, player, _("Revoked the password reset link."))
    return was_open


def check_allowed(admin: Player | None, player: Player) -> None:
    if admin and not may_reset(admin, player):
        raise NotAllowed(_("You can't reset this player's password."), code="may_not_reset")


def find(pasted: str) -> ResetLink:
    """Look a link up without using it. If it doesn't work, raise a refusal that says why."""
    link = ResetLink.objects.filter(code_digest=digest(read_code(pasted))).first()
    if link is None:
        message = _("There is no such link. Check that you have all of it.")
        raise Refused(message, code="link_unknown")
    if (state := link.state) != State.OPEN:
        raise Refused(_WHY_NOT[state], code=f"link_{state}")
    return link


def use(pasted: str, password: str) -> Player:
    """Set the password, which the caller has validated, and end all of the player's logins and
    tokens.
    """
    player = find(pasted).player
    player.set_password(password)  # Hashing is slow, so do it before the transaction.
    with writing():
        _locked(player)
        _end(find(pasted), State.USED)
        player.save(update_fields=["password"])
        revoke_tokens(player)
    return player


def _locked(player: Player) -> Player:
    """Lock and reload the player's row, so that a suspension or a promotion can't interleave."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def _end_open_link(player: Player, state: ResetLink.State) -> bool:
    """End the player's open link, and return whether it still worked.

    A link whose maker has lost their rights is ended too, because those rights could be restored.
    """
    link = player.reset_links.filter(ended_as="", expires_at__gt=timezone.now()).first()
    was_open = link is not None and link.state == State.OPEN
    if link:
        _end(link, state if was_open else State.REVOKED)
    return was_open


def _end(link: ResetLink, state: ResetLink.State) -> None:
    link.ended_as, link.ended_at = state, timezone.now()
    link.save(update_fields=["ended_as", "ended_at"])
