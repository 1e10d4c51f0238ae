"""Setting up a second factor, checking its codes, and removing it."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django_otp.oath import TOTP
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.admin_log import log_change
from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.engine.translation import in_english, pgettext_lazy
from games.limits import TooFast
from games.models import Player, SiteSettings
from games.second_factor import codes
from games.second_factor.credentials import Credential, credential_of, device_of
from games.tables.errors import NotAllowed
from games.tables.signals import announce, login_topic
from games.transactions import lock, writing

logger = logging.getLogger(__name__)

RECOVERY_CODES = 10


class SecondFactorRequired(NotAllowed):
    """The player could do this, if their login or token had been given a code."""

    code = "second_factor_required"

    def __init__(self, has_app: bool = True) -> None:
        super().__init__(
            _("This needs a code from your authenticator app first.")
            if has_app
            else _("This site requires its staff to set up an authenticator app first.")
        )


class NotSetUp(Refused):
    code = "no_second_factor"

    def __init__(self) -> None:
        super().__init__(_("This account has no second factor."))


def is_offered_to(player: Player) -> bool:
    """Whether the player has staff powers, or has lost them but still has an app."""
    return player.has_powers or device_of(player) is not None


def status(player: Player) -> dict[str, bool | int]:
    """The state of the player's second factor, for the current login or token."""
    credential = credential_of(player)
    return {
        "is_set_up": credential.device is not None,
        "is_required": is_required_of(player),
        "is_verified": credential.is_verified,
        "recovery_codes_left": recovery_codes_left(player),
    }


def recovery_batch(player: Player) -> str:
    """An id that changes whenever new recovery codes are made."""
    return str(StaticDevice.objects.get(user=player).pk)


def recovery_codes_left(player: Player) -> int:
    return int(StaticToken.objects.filter(device__user=player).count())


def set_up(credential: Credential, key: str, typed: str) -> list[str]:
    """Store the app with this key in place of any other, and return its recovery codes.

    Nothing is stored until a code shows that the app has the key.
    """
    player, secret = credential.player, codes.read_key(key)
    check_offered(player)
    with _changing(credential) as old:
        if old and old.bin_key == secret:
            raise Refused(_("That app is already set up."), code="already_set_up")
        code, totp = codes.typed_digits(typed), TOTP(secret)
        if len(code) != codes.APP_DIGITS:
            raise Refused(_("Type the six digits that the app shows."), code="bad_code")
        if not totp.verify(int(code), tolerance=1):
            raise _wrong_app_code()
        delete_devices(player)
        device = TOTPDevice.objects.create(
            user=player, name="Authenticator app", key=secret.hex(), last_t=totp.t()
        )
        credential.mark_verified(device)
        log(
            player,
            _("Replaced the authenticator app.") if old else _("Set up an authenticator app."),
        )
        return _make_recovery_codes(player)


def renew_recovery_codes(credential: Credential) -> list[str]:
    with _changing(credential) as device:
        if device is None:
            raise NotSetUp
        log(credential.player, _("Made new recovery codes."))
        return _make_recovery_codes(credential.player)


def remove(credential: Credential) -> None:
    """Remove the app, unless the site requires one. A password alone could set up the next."""
    player = credential.player
    with _changing(credential) as device:
        if device is None:
            raise NotSetUp
        if is_required_of(player):
            message = _("This site requires a second factor, so you can only replace yours.")
            raise Refused(message, code="second_factor_mandatory")
        delete_devices(player)
        log(player, _("Removed the second factor."))


def verify(credential: Credential, typed: str) -> bool:
    """Verify this login or token with a code. Returns whether it was a recovery code."""
    credential.mark_verified(use_code(credential.player, typed))
    return len(codes.typed_digits(typed)) == codes.RECOVERY_DIGITS


def use_code(player: Player, typed: str) -> TOTPDevice:
    """Check a code and use it up. Returns the player's app.

    Each wrong code doubles the wait for the next try, on every server. The app and the recovery
    codes each have their own wait. Text that doesn't look like a code counts towards neither.
    """
    code = codes.typed_digits(typed)
    with _locked(player):
        if (app := device_of(player)) is None:
            raise NotSetUp
        if len(code) not in (codes.APP_DIGITS, codes.RECOVERY_DIGITS):
            message = _("Type the six digits that the app shows, or a recovery code of twelve.")
            raise Refused(message, code="bad_code")
        device = app if len(code) == codes.APP_DIGITS else StaticDevice.objects.get(user=player)
        is_allowed, why_not = device.verify_is_allowed()
        if not is_allowed:
            seconds = (why_not["locked_until"] - timezone.now()).total_seconds()
            raise TooFast(pgettext_lazy("too many", "wrong codes"), max(1, math.ceil(seconds)))
        if device.verify_token(code):
            if device is not app:
                log(player, _("Used a recovery code."))
            return app
    # Raised after the transaction, which has counted the failure.
    logger.warning("A wrong code was given for player %s.", player.pk)
    if device is not app:
        raise Refused(_("That recovery code is wrong, or has been used."), code="wrong_code")
    if TOTP(app.bin_key).verify(int(code), tolerance=app.tolerance):
        message = _("That code has been used. Wait for the app to show the next one.")
        raise Refused(message, code="code_used")
    raise _wrong_app_code()


def delete_devices(player: Player) -> bool:
    """Delete the app and the recovery codes without any check. Returns whether there was an app."""
    with _locked(player):
        StaticDevice.objects.filter(user=player).delete()
        deleted, _counts = TOTPDevice.objects.filter(user=player).delete()
        announce(login_topic(player.pk))  # Their sockets then check their powers again.
    return bool(deleted)


def is_required_of(player: Player) -> bool:
    return SiteSettings.current().second_factor and player.has_powers


def check_offered(player: Player) -> None:
    if not is_offered_to(player):
        raise NotAllowed(_("Only staff have a second factor."), code="not_staff")


def awaits_code(player: Player) -> bool:
    """Whether a member of staff has an app, and this login or token has given no code from it."""
    credential = player.credential if player.is_on_staff else None
    return bool(credential and credential.device and not credential.is_verified)


def log(player: Player, what: str) -> None:
    """In the player's history on the desk, and in the server's log."""
    log_change(player, player, what)
    logger.info("Player %s: %s", player.pk, in_english(what))


@contextmanager
def _locked(player: Player) -> Iterator[None]:
    with writing():
        lock(f"second factor {player.pk}")
        yield


@contextmanager
def _changing(credential: Credential) -> Iterator[TOTPDevice | None]:
    """Take the lock and yield the player's app.

    If there is one, the caller must have given a code.
    """
    with _locked(credential.player):
        device = device_of(credential.player)
        if device and not credential.has_shown(device):
            raise SecondFactorRequired
        yield device


def _make_recovery_codes(player: Player) -> list[str]:
    StaticDevice.objects.filter(user=player).delete()
    device = StaticDevice.objects.create(user=player, name="Recovery codes")
    made = [codes.new_recovery_code() for _each in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=device, token=each) for each in made)
    return [codes.in_fours(each, "-") for each in made]


def _wrong_app_code() -> Refused:
    message = _("That code is wrong. If it happens again, check the time on your phone.")
    return Refused(message, code="wrong_code")
