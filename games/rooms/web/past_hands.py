"""The log of one of a room's finished hands, which the room's page brings into its panel."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.translation import intcomma
from games.poker.past_hands import hand_page
from games.rooms.evening import Evening
from games.rooms.models import Room
from games.rooms.records.views import readable
from games.shortcuts import number_or_404


def address(room: Room, number: int) -> str | None:
    """The address of a hand's log, or None if that hand hasn't been played."""
    is_played = 1 <= number <= room.hands_played
    return f"{reverse('room-hand', args=[room.pk])}?number={number}" if is_played else None


@readable
def page(request: HttpRequest, evening: Evening) -> HttpResponse:
    room = evening.room
    number = number_or_404(request, "number", room.hands_played)
    hand = get_object_or_404(room.hands.filter(number__lte=room.hands_played), number=number)
    return hand_page(
        request,
        hand.match,
        1,
        title=_("Hand %(number)s") % {"number": intcomma(number)},
        back=room.get_absolute_url(),
        earlier=address(room, number - 1),
        later=address(room, number + 1),
    )
