from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.rules import Style
from games.models.bot_styles import style_of
from games.models.constraints import check, one_of, unique
from games.models.match import Match
from games.models.occupants import Occupant, player_or_bot
from games.models.player import Player

LONGEST_VALUE = 64
CONNECTED_FOR = timedelta(seconds=40)
"""How long a player counts as connected after their last sign of life. So it also expires when
their socket's server has died."""


class Absence(models.TextChoices):
    LEFT = "left", pgettext_lazy("absence", "Left")
    TIMED_OUT = "timed out", _("Timed Out")
    SUSPENDED = "suspended", _("Suspended")


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    TIED = "tied", _("Tied")
    LOST = "lost", _("Lost")


class Seat(Occupant):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")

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
            player_or_bot(),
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
    def has_left(self) -> bool:
        return self.absence == Absence.LEFT

    @property
    def is_automatic(self) -> bool:
        """Whether the site makes this seat's moves, because it is a bot's or its player is
        absent."""
        return self.is_built_in or bool(self.absence)
