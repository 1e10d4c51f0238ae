"""What a host decides about their site, on the settings page or with `cardsite configure`."""

import math
import time
from functools import cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _
from solo.models import SingletonModel

from games.models.constraints import Constrained, check, one_of, one_row
from games.models.player import Player

FRESH_SECONDS: float = 1
"""A server reads the settings again after this long, which is how a change reaches all of them."""


class SignUps(models.TextChoices):
    OPEN = "open", _("Anyone can sign up")
    INVITE = "invite", _("Only people with an invitation")
    CLOSED = "closed", _("Nobody new")


@cache
def time_zones() -> list[tuple[str, str]]:
    """The zones to choose from.

    `localtime` is left out, because it could differ between servers.
    """
    names = available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class SiteSettings(Constrained, SingletonModel):
    """One row. A site that has none has the defaults, which are as open as release 0.1.0 was."""

    name = models.CharField(
        _("name"),
        max_length=40,
        default="Cardsite",
        help_text=_("It heads every page, and signs the site's mail."),
    )
    notice = models.CharField(
        _("notice"),
        max_length=300,
        blank=True,
        help_text=_("One line at the top of the pages, such as the date of the next evening."),
    )
    about = models.TextField(
        _("about page"),
        max_length=20_000,
        blank=True,
        help_text=_("Who you are, and your house rules. You can use Markdown, but not HTML."),
    )
    time_zone = models.CharField(
        _("time zone"),
        max_length=64,
        default="UTC",
        choices=time_zones,
        help_text=_("History, the leaderboards and the daily deal count their days in it."),
    )
    sign_ups = models.CharField(
        _("who may join"), max_length=10, choices=SignUps, default=SignUps.OPEN
    )
    guests = models.BooleanField(
        _("guests"), default=True, help_text=_("Visitors can play without an account.")
    )
    members_only = models.BooleanField(
        _("members only"),
        default=False,
        help_text=_("Visitors see nothing but the login page. It keeps guests out too."),
    )
    second_factor = models.BooleanField(
        _("staff need a second factor"),
        default=False,
        help_text=_("Admins and reviewers must set up an authenticator app to open these pages."),
    )

    _last_read: ClassVar["SiteSettings | None"] = None
    _read_at: ClassVar[float] = -math.inf

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ("change",)
        constraints = [
            one_row(),
            check("has_a_name", ~models.Q(name=""), field="name", message=_("Give it a name.")),
            one_of("sign_ups", SignUps.values, message=_("Choose who may join.")),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.forget()
        transaction.on_commit(self.forget)  # Another thread may have read the old row meanwhile.

    @classmethod
    def stored(cls) -> "SiteSettings":
        """Read the row now, as a copy that the caller may change.

        Unlike `get_solo`, it never writes.
        """
        return cls.objects.first() or cls(pk=cls.singleton_instance_id)

    @classmethod
    def current(cls) -> "SiteSettings":
        """The cached settings, at most a second old.

        All threads share them, so don't change them.
        """
        if time.monotonic() - cls._read_at >= FRESH_SECONDS:
            cls._last_read, cls._read_at = cls.stored(), time.monotonic()
        return cls.last_read()

    @classmethod
    def last_read(cls) -> "SiteSettings":
        """The cached settings, with no query.

        This is for templates, which are also rendered for sockets and while the database is down.
        """
        return cls._last_read or cls()

    @classmethod
    def forget(cls) -> None:
        cls._read_at = -math.inf

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def anyone_may_join(self) -> bool:
        """Whether pages should offer an account. `accounts.sign_ups` decides who gets one."""
        return self.sign_ups == SignUps.OPEN

    @property
    def admits_guests(self) -> bool:
        return bool(self.guests and settings.CARDSITE_GUESTS and not self.members_only)

    def lets_in(self, player: Player | None) -> bool:
        """Whether this player, or a visitor, may see more than the login page."""
        return not self.members_only or (player is not None and not player.is_guest)
