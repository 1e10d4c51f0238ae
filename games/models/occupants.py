"""What a match's seat and a poker room's member have in common: each is a player or a bot."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import translation as text
from games.engine.rules import Level
from games.models.constraints import Constrained, check
from games.models.emblems import Emblem, of_bot
from games.models.match import LEVELS
from games.models.names import LONGEST_NAME
from games.models.player import Player

BOT_ACCOUNT = text.gettext_lazy("bot account")
BOT_MARKS: dict[str, str] = {
    Level.EASY: text.gettext_lazy("easy bot"),
    Level.MEDIUM: text.gettext_lazy("medium bot"),
    Level.EXPERT: text.gettext_lazy("expert bot"),
}


def player_or_bot() -> models.CheckConstraint:
    return check(
        "player_or_bot",
        models.Q(player__isnull=False, bot_level="")
        | models.Q(player__isnull=True, bot_level__in=[level.value for level in Level]),
        field="player",
        message=_("A seat holds either a player or a bot."),
    )


class Occupant(Constrained):
    """A subclass adds a nullable `player`, and the constraint `player_or_bot`."""

    bot_level = models.CharField(max_length=10, choices=LEVELS, blank=True)
    bot_name = models.CharField(max_length=LONGEST_NAME, blank=True)

    player: Player | None
    player_id: int | None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name} ({self.bot_mark})" if self.bot_mark else self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.bot_name

    @property
    def emblem(self) -> Emblem:
        return self.player.emblem if self.player else of_bot(self.bot_name)

    @property
    def is_built_in(self) -> bool:
        """Whether it is one of the site's own bots, and not an account."""
        return self.player_id is None

    @property
    def is_guest(self) -> bool:
        return bool(self.player and self.player.is_guest)

    @property
    def bot_mark(self) -> str:
        """What must be shown beside the name of any program that plays."""
        if self.player:
            return BOT_ACCOUNT if self.player.is_bot else ""
        return BOT_MARKS.get(self.bot_level, "")
