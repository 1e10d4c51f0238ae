"""Who has sat in a room, and the chips that they brought and took away."""

from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.rules import Style
from games.models import Player
from games.models.bot_styles import style_of
from games.models.constraints import Constrained, check, one_of, unique
from games.models.occupants import Occupant, player_or_bot
from games.poker.rules import RULES
from games.rooms.models.room import Room

TIME_BANK = timedelta(seconds=60)


class State(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("in a poker room", "Playing")
    WAITING = "waiting", pgettext_lazy("in a poker room", "Waiting")
    SITTING_OUT = "sitting_out", pgettext_lazy("in a poker room", "Sitting out")
    BUSTED = "busted", pgettext_lazy("in a poker room", "Busted")
    LEFT = "left", pgettext_lazy("in a poker room", "Left")


class Member(Occupant):
    """A person or bot who has sat in a room. Its chips are as of the last hand's end."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="memberships"
    )

    seat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text=_("Who leaves a tournament keeps it until they bust.")
    )
    state = models.CharField(max_length=11, choices=State, default=State.WAITING)
    next_state = models.CharField(
        max_length=11, choices=State, blank=True, help_text=_("Once the hand in play has ended.")
    )
    state_since = models.DateTimeField(default=timezone.now)
    seated_at = models.DateTimeField(default=timezone.now)
    time_bank = models.DurationField(default=TIME_BANK)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text=_("How many in a row."))

    stack = models.IntegerField(default=0)
    bought = models.PositiveBigIntegerField(default=0)
    taken = models.PositiveBigIntegerField(default=0, help_text=_("Taken away on leaving."))
    place = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text=_("In a tournament that has ended.")
    )

    class Meta:
        verbose_name, verbose_name_plural = _("player in a room"), _("players in a room")
        ordering = ["pk"]
        constraints = [
            player_or_bot(),
            unique("room", "player", message=_("This player is already in the room.")),
            unique("room", "seat", message=_("That seat is taken.")),
            one_of("state", State.values, message=_("That is not a player's state.")),
            one_of(
                "next_state",
                ["", "sitting_out", "left"],
                message=_("That is not a player's state."),
            ),
            check(
                "stack_is_not_negative",
                models.Q(stack__gte=0),
                field="stack",
                message=_("A stack can't be negative."),
            ),
            check(
                "seated_until_gone",
                models.Q(seat__isnull=False) | models.Q(state="left", stack=0),
                field="seat",
                message=_("Only someone who has left, and has no chips here, is without a seat."),
            ),
        ]

    @property
    def bot_style(self) -> Style | None:
        return style_of(RULES, self.bot_level, self.bot_name)

    @property
    def has_left(self) -> bool:
        return self.state == State.LEFT

    @property
    def is_ready(self) -> bool:
        """Whether they have chips, and want to be dealt in."""
        return self.state in (State.PLAYING, State.WAITING)

    @property
    def net(self) -> int:
        return self.stack + self.taken - self.bought


class Transfer(Constrained):
    """Chips that came into the room or left it. Nothing changes these rows."""

    class Kind(models.TextChoices):
        BUY_IN = "buy-in", _("Buy-in")
        TOP_UP = "top-up", _("Rebuy or top-up")
        CASH_OUT = "cash-out", _("Taken away")

    member = models.ForeignKey(Member, models.CASCADE, related_name="transfers")
    kind = models.CharField(max_length=8, choices=Kind)
    chips = models.IntegerField()
    after_hand = models.PositiveIntegerField(help_text=_("How many hands had been played."))
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("transfer of chips"), _("transfers of chips")
        ordering = ["pk"]
        constraints = [
            one_of(
                "kind",
                ["buy-in", "top-up", "cash-out"],
                message=_("Chips are bought or taken away."),
            ),
            check(
                "has_chips",
                models.Q(chips__gt=0),
                field="chips",
                message=_("A purchase is of at least one chip."),
            ),
        ]

    def __str__(self) -> str:
        return f"Transfer {self.pk}"

    @property
    def change(self) -> int:
        """The change to the player's stack."""
        return -self.chips if self.kind == self.Kind.CASH_OUT else self.chips


class Request(Constrained):
    """A seat or chips that were asked for, and wait for the host or for the end of the hand."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    chips = models.IntegerField(null=True, blank=True, help_text=_("Empty for the most allowed."))
    is_approved = models.BooleanField(default=False)
    is_declined = models.BooleanField(default=False, help_text=_("Kept to tell the player."))

    class Meta:
        default_permissions = ()
        ordering = ["pk"]
        constraints = [
            unique("room", "player", message=_("This player has already asked.")),
            check(
                "has_chips",
                models.Q(chips__gt=0) | models.Q(chips=None),
                field="chips",
                message=_("A purchase is of at least one chip."),
            ),
        ]

    def __str__(self) -> str:
        return f"Request {self.pk}"

    @property
    def awaits_host(self) -> bool:
        return not self.is_approved and not self.is_declined
