"""A player's language, and how they like the tables to look, sound and move."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

PREFERENCES = [
    *("language", "theme", "four_colours", "sound"),
    *("pace", "plays_forced_cards", "lists_played_cards"),
]


class Theme(models.TextChoices):
    SYSTEM = "system", _("As on this device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Pace(models.TextChoices):
    SLOW = "slow", _("Slow")
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


def language_choices() -> list[tuple[str, Any]]:
    return [("", _("As in this browser")), *settings.LANGUAGES]


class HasPreferences(models.Model):
    language = models.CharField(
        _("language"),
        max_length=35,
        blank=True,
        default="",
        db_default="",
        choices=language_choices,
        help_text=_("For pages, notifications and mail, on all of your devices."),
    )
    theme = models.CharField(_("theme"), max_length=6, choices=Theme, default=Theme.SYSTEM)
    four_colours = models.BooleanField(
        _("four-colour deck"), default=False, help_text=_("Clubs are green, and diamonds blue.")
    )
    sound = models.BooleanField(
        _("sound"), default=False, help_text=_("Cards, chips, your turn and your last seconds.")
    )
    pace = models.CharField(
        _("bot speed"),
        max_length=6,
        choices=Pace,
        default=Pace.NORMAL,
        help_text=_("Among friends, the bots go at the slowest speed that anyone has chosen."),
    )
    plays_forced_cards = models.BooleanField(
        _("play a forced card for me"),
        default=False,
        help_text=_(
            "When only one card is legal, against the bots. Among people, its speed would tell "
            "them that you had no other."
        ),
    )
    lists_played_cards = models.BooleanField(
        _("list the cards played so far"),
        default=False,
        help_text=_("In Hearts against the bots, but not where others get the same cards."),
    )

    class Meta:
        abstract = True

    @property
    def chosen_language(self) -> str:
        """Empty if there is no choice, or if the site no longer has that language."""
        return self.language if self.language in dict(settings.LANGUAGES) else ""
