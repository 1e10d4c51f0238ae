"""The rule for when a login or a token has its player's staff powers.

Any code that reads a player from a session or a token sets `player.credential`. From then on, the
player is staff, is a superuser and holds permissions only if `is_enough` is true. That is checked
only for players who have such powers, so it costs an ordinary player's request nothing.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from hashlib import sha256

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django_otp.plugins.otp_totp.models import TOTPDevice
from knox.models import AuthToken

from games.models import Player, SiteSettings
from games.prepared import prepared
from games.second_factor.models import VerifiedToken

SESSION_KEY = "second_factor"


def device_of(player: Player) -> TOTPDevice | None:
    """The player's authenticator app. They have one at most."""
    return next(iter(_device(player.pk)), None)


@prepared
def _device(player_id: int) -> QuerySet[TOTPDevice]:
    devices: QuerySet[TOTPDevice] = TOTPDevice.objects.filter(user=player_id)
    return devices.order_by("pk")[:1]


class Credential(ABC):
    """The session or token that a caller is logged in with."""

    def __init__(self, player: Player) -> None:
        self.player = player

    @property
    def is_enough(self) -> bool:
        """A player who has an app must have given a code. A site can also require an app."""
        return self.is_verified if self.device else not SiteSettings.current().second_factor

    @cached_property
    def device(self) -> TOTPDevice | None:
        return device_of(self.player)

    @cached_property
    def is_verified(self) -> bool:
        return self.device is not None and self.has_shown(self.device)

    def mark_verified(self, device: TOTPDevice) -> None:
        self.remember(device)
        self.device, self.is_verified = device, True

    @abstractmethod
    def has_shown(self, device: TOTPDevice) -> bool:
        """Whether one of this app's codes, or of its recovery codes, was given."""

    @abstractmethod
    def remember(self, device: TOTPDevice) -> None:
        """Record that a code was given, so that `has_shown` is true in later requests."""


class SessionCredential(Credential):
    def __init__(self, player: Player, session: SessionBase) -> None:
        super().__init__(player)
        self.session = session

    def has_shown(self, device: TOTPDevice) -> bool:
        return bool(self.session.get(SESSION_KEY) == _fingerprint(device))

    def remember(self, device: TOTPDevice) -> None:
        self.session.cycle_key()  # A stolen copy of the old cookie stays unverified.
        self.session[SESSION_KEY] = _fingerprint(device)


class TokenCredential(Credential):
    def __init__(self, player: Player, token: AuthToken) -> None:
        super().__init__(player)
        self.token = token

    def has_shown(self, device: TOTPDevice) -> bool:
        return VerifiedToken.objects.filter(token=self.token, device=device).exists()

    def remember(self, device: TOTPDevice) -> None:
        VerifiedToken.objects.update_or_create(token=self.token, defaults={"device": device})


def credential_of(player: Player) -> Credential:
    """The credential of a request's player, who always has one."""
    assert player.credential
    return player.credential


def _fingerprint(device: TOTPDevice) -> str:
    """A hash of the app's key. Its id won't do, as a restored database may reuse that."""
    return sha256(device.bin_key).hexdigest()
