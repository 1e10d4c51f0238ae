from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import translation as text
from games.engine.rules import Level, Style
from games.models.bot_styles import style_of
from games.models.constraints import Constrained, check, one_of, unique
from games.models.emblems import Emblem, of_bot
from games.models.match import LEVELS, Match
from games.models.names import LONGEST_NAME
from games.models.player import Player

LONGEST_VALUE = 64
CONNECTED_FOR = timedelta(seconds=40)
"""How long a player counts as connected after their last sign of life. So it also expires when
their socket's server has died."""


BOT_ACCOUNT = text.gettext_lazy("bot account")
BOT_MARKS: dict[str, str] = {
    Level.EASY: text.gettext_lazy("easy bot"),
    Level.MEDIUM: text.gettext_lazy("medium bot"),
    Level.EXPERT: text.gettext_lazy("expert bot"),
}


class Absence(models.TextChoices):
    LEFT = "left", pgettext_lazy("absence", "Left")
    TIMED_OUT = "timed out", _("Timed Out")
    SUSPENDED = "suspended", _("Suspended")


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    TIED = "tied", _("Tied")
    LOST = "lost", _("Lost")


class Seat(Constrained):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    bot_level = models.CharField(max_length=10, choices=LEVELS, blank=True)
    bot_name = models.CharField(max_length=LONGEST_NAME, blank=True)

    own_value = models.CharField(
        max_length=LONGEST_VALUE, blank=True, help_text="What the player added to the shuffles."
    )
    owes_value = models.BooleanField(
        default=False, help_text="Its browser is about to send one, so the first deal waits."
    )
    connected_until = models.DateTimeField(
        null=True, blank=True, help_text="Kept up by the player's socket, in the waiting room."
    )

    was_guest = models.BooleanField(
        default=False, help_text="Its player was a guest when the match started."
    )

    turn = models.PositiveIntegerField(
        default=0, help_text="Counts this seat's moves. A move must quote it, so none counts twice."
    )
    to_move = models.BooleanField(default=False)
    moves_by_page = models.BooleanField(
        default=False, help_text="Its last move came from a page, and not from a program."
    )
    is_played_for = models.BooleanField(
        default=False, help_text="It is to move, but has nothing to decide, so the site moves."
    )
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When the seat's bot moves, or its clock runs out."
    )
    time_bank = models.DurationField(
        default=timedelta(0), help_text="Extra time, which is used when the clock runs out."
    )
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="How many in a row.")
    absence = models.CharField(max_length=10, choices=Absence, blank=True)
    absent_since = models.DateTimeField(null=True, blank=True)

    score = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)
    opened_at = models.DateTimeField(
        default=timezone.now, help_text="The match's `created_at`, to index a player's matches by."
    )
    finished_at = models.DateTimeField(
        null=True, blank=True, help_text="A copy of the match's, to index a player's history by."
    )

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["player", "opened_at"], name="seat_newest"),
            models.Index(fields=["player", "finished_at"], name="seat_history"),
        ]
        constraints = [
            check(
                "player_or_bot",
                models.Q(player__isnull=False, bot_level="")
                | models.Q(player__isnull=True, bot_level__in=[level.value for level in Level]),
                field="player",
                message=_("A seat holds either a player or a bot."),
            ),
            unique(
                "player",
                "match",
                field="player",
                message=_("This player already has a seat in the match."),
            ),
            unique("match", "position", message=_("That seat is taken.")),
            one_of("outcome", ["", *Outcome.values], message=_("That is not an outcome.")),
            check(
                "absence_has_time",
                models.Q(absence="", absent_since__isnull=True)
                | models.Q(absence__in=Absence.values, absent_since__isnull=False),
                field="absent_since",
                message=_("An absence and its time go together."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.bot_mark})" if self.bot_mark else self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.bot_name

    @property
    def emblem(self) -> Emblem:
        return self.player.emblem if self.player else of_bot(self.bot_name)

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before

    @property
    def counted_place(self) -> int | None:
        """The place to show. A void match keeps its places for the audit, but they aren't shown."""
        return None if self.match.is_void else self.place

    @property
    def counted_outcome(self) -> str:
        return "" if self.match.is_void else self.outcome

    @property
    def is_built_in(self) -> bool:
        """Whether one of the site's own bots holds this seat, and not an account."""
        return self.player_id is None

    @property
    def bot_mark(self) -> str:
        """What must be shown beside the name of any seat that a program plays."""
        if self.player:
            return BOT_ACCOUNT if self.player.is_bot else ""
        return BOT_MARKS.get(self.bot_level, "")

    @property
    def bot_style(self) -> Style | None:
        return style_of(self.match.game.rules, self.bot_level, self.bot_name)

    @property
    def is_connected(self) -> bool:
        """Whether its player has the page open. This is tracked only in the waiting room."""
        return self.connected_until is not None and self.connected_until > timezone.now()

    @property
    def lapses_at(self) -> datetime | None:
        """When its player will lose this seat in the waiting room, unless they are seen again."""
        patience = self.match.patience
        return (self.connected_until or self.match.created_at) + patience if patience else None

    @property
    def is_guest(self) -> bool:
        return bool(self.player and self.player.is_guest)

    @property
    def has_left(self) -> bool:
        return self.absence == Absence.LEFT

    @property
    def is_automatic(self) -> bool:
        """Whether the site makes this seat's moves, because it is a bot's or its player is
        absent."""
        return self.is_built_in or bool(self.absence)
