from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import Range
from django.utils import timezone

from games.engine.translation import gettext_lazy as _
from games.models.constraints import Constrained, check
from games.models.match import Match
from games.models.player import Player

LONGEST_MESSAGE = 200
MESSAGE_LENGTH = _("A message has 1 to %(most)s characters.") % {"most": LONGEST_MESSAGE}


class ChatLine(Constrained):
    """A line of chat. A subclass adds its `author`, and a foreign key to where it was written."""

    text = models.CharField(max_length=LONGEST_MESSAGE)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            check(
                "text_length",
                models.Q(Range(Length("text"), (1, LONGEST_MESSAGE))),
                field="text",
                message=MESSAGE_LENGTH,
            )
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Message(ChatLine):
    """A line of a table's chat."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Player, models.PROTECT, related_name="messages")
