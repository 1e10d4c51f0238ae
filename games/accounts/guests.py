"""Guests: accounts with no password, which a person can keep by choosing one."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from knox.models import AuthToken

from games.accounts import sign_ups
from games.accounts.services import delete_account
from games.engine.errors import Refused
from games.engine.names import tidy_name
from games.engine.translation import gettext_lazy as _
from games.jobs import task
from games.models import Player, SiteSettings
from games.models.match import UNFINISHED
from games.models.names import validate_name
from games.models.player import NAME_TAKEN
from games.models.site import SignUps
from games.tables.errors import LoggedOut, NotAllowed
from games.transactions import lock, writing

IDLE_FOR = timedelta(days=30)
"""A guest who is away for this long is deleted. Their login lasts for the same time."""
DOUBLE_TAP = timedelta(seconds=30)

_NO_GUESTS: dict[str, str] = {
    SignUps.OPEN: _("This site has no guests. Sign up to play."),
    SignUps.INVITE: _("This site has no guests. You need an invitation to join it."),
    SignUps.CLOSED: _("This site has no guests, and isn't taking new members."),
}


def create_guest(name: str = "", browser: str = "") -> Player:
    """Without a name, they get one like "Guest 4821". A bad name raises `ValidationError`.

    `browser` is a secret that only the caller's browser has. With it, a form that is sent twice,
    before the first answer has brought a login, gives the same guest both times.
    """
    site = SiteSettings.current()
    if not site.admits_guests:
        raise NotAllowed(_NO_GUESTS[site.sign_ups], code="no_guests")
    key = sha256(browser.encode()).hexdigest() if browser else ""
    with writing():
        if key:
            lock(f"guest {key}")
            lately = _guests().filter(joined_at__gt=timezone.now() - DOUBLE_TAP, is_active=True)
            if guest := lately.filter(browser_key=key).first():
                return guest
        guest = Player(is_guest=True, browser_key=key)
        guest.joined_at = guest.last_seen_at = timezone.now()
        guest.set_unusable_password()
        if name.strip():
            _save_with_name(guest, name)
        else:
            _save_with_any_name(guest)
        return guest


def claim(guest: Player, password: str, name: str = "", invitation: str = "") -> None:
    """Turn a guest into a full account. The caller must already have validated the password."""
    guest.set_password(password)  # Hashing is slow, so do it before the transaction.
    with writing():
        account = Player.objects.filter(pk=guest.pk, is_active=True)
        if not account.filter(is_guest=True).update(is_guest=False):
            if not account.exists():
                raise LoggedOut(_("Your login has ended."))
            raise Refused(_("This account already has a password."), code="not_a_guest")
        guest.is_guest, guest.browser_key = False, ""
        if name.strip() and name != guest.name:
            _save_with_name(guest, name, fields=["name"])
        guest.save(update_fields=["password", "browser_key"])
        sign_ups.admit(guest, invitation)


def keep_login(request: HttpRequest, player: Player) -> None:
    """Keep a guest logged in after a claim, since a new password would otherwise end the login."""
    update_session_auth_hash(request, player)
    request.session.set_expiry(None)


def abandon(guest: Player) -> None:
    """Delete a guest whose browser has logged out or changed accounts, unless they have a token."""
    if not AuthToken.objects.filter(user=guest).exists():
        _delete_if(_guests().filter(pk=guest.pk))


@task(every=timedelta(hours=6))
def clear_idle_guests() -> None:
    idle = _guests().filter(last_seen_at__lt=timezone.now() - IDLE_FOR)
    idle = idle.exclude(seats__match__status__in=UNFINISHED)
    for guest_id in list(idle.values_list("pk", flat=True)):
        _delete_if(idle.filter(pk=guest_id))


def _guests() -> QuerySet[Player]:
    return Player.objects.filter(is_guest=True, deleted_at=None)


def _delete_if(still_fits: QuerySet[Player]) -> None:
    """Delete a guest, unless they have come back or claimed the account since they were listed.

    One statement both checks that and deactivates them, so a claim either comes first or is
    refused.
    """
    with writing():
        guest = still_fits.first()
        is_going = still_fits.update(is_active=False)
    if guest and is_going:
        delete_account(guest)


def _save_with_name(player: Player, name: str, fields: list[str] | None = None) -> None:
    validate_name(name)
    player.name = tidy_name(name)
    if clash := player.name_clash():
        raise clash
    try:
        with writing():
            player.save(update_fields=fields)
    except IntegrityError:
        raise ValidationError(NAME_TAKEN, code="name_taken") from None


def _save_with_any_name(guest: Player) -> None:
    """Give the guest a random numbered name. If it is taken, try again with one more digit."""
    for digits in range(4, 12):
        number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
        try:
            return _save_with_name(guest, gettext("Guest %(number)s") % {"number": number})
        except ValidationError as error:
            refusal = error
    raise refusal
