from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.chat import ChatLine
from games.rooms.models.room import Room


class Line(ChatLine):
    room = models.ForeignKey(Room, models.CASCADE, related_name="lines")
    author = models.ForeignKey(Player, models.PROTECT, related_name="room_lines")

    class Meta(ChatLine.Meta):
        verbose_name, verbose_name_plural = _("line of a room's chat"), _("lines of a room's chat")
        default_permissions = ()
