"""A room's hands, each with a summary so that the room's pages needn't read the facts."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.models.constraints import Constrained, check, one_of, unique
from games.rooms.models.members import Member
from games.rooms.models.room import Room


class Hand(Constrained):
    """One hand of a room.

    Its figures are filled in once the room's `hands_played` reaches its number.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, related_name="room_hand")
    level = models.PositiveSmallIntegerField()
    button = models.PositiveSmallIntegerField(help_text=_("A seat of the room."))
    big_blind = models.PositiveSmallIntegerField(help_text=_("A seat of the room."))
    pot = models.PositiveIntegerField(default=0, help_text=_("Without a bet that nobody called."))

    class Meta:
        verbose_name, verbose_name_plural = _("hand of a room"), _("hands of a room")
        default_permissions = ()
        ordering = ["number"]
        constraints = [
            unique("room", "number", message=_("The room already has a hand with this number."))
        ]

    def __str__(self) -> str:
        return gettext("Hand %(number)s") % {"number": self.number}

    @property
    def winners(self) -> list["Share"]:
        return [share for share in self.shares.all() if share.won]


class Opening(models.TextChoices):
    """The most that a player did in the first betting round."""

    NOTHING = "", _("Had no choice to make")
    PASSED = "passed", _("Checked or folded")
    CALLED = "called", _("Called")
    RAISED = "raised", _("Raised")


class Share(Constrained):
    """One player's part in one hand."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="shares", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="shares")
    seat = models.PositiveSmallIntegerField(help_text=_("A seat of the room."))
    position = models.PositiveSmallIntegerField(help_text=_("The seat in the hand's match."))
    stack_before = models.PositiveIntegerField()
    stack_after = models.PositiveIntegerField(null=True, blank=True)
    won = models.PositiveIntegerField(default=0, help_text=_("From the pots."))
    opening = models.CharField(max_length=6, choices=Opening, blank=True)

    class Meta:
        default_permissions = ()
        ordering = ["position"]
        constraints = [
            unique("hand", "seat", message=_("That seat is taken.")),
            unique("hand", "member", message=_("This player is already in the hand.")),
            one_of("opening", Opening.values, message=_("That is no way to open a hand.")),
            check(
                "dealt_in_with_chips",
                models.Q(stack_before__gt=0),
                field="stack_before",
                message=_("A player who is dealt in has chips."),
            ),
        ]

    def __str__(self) -> str:
        return f"Share {self.pk}"

    @property
    def net(self) -> int:
        """The chips won or lost, which is 0 until the hand has been played."""
        return 0 if self.stack_after is None else self.stack_after - self.stack_before
