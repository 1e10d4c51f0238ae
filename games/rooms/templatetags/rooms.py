"""What the home page shows of rooms."""

from typing import Any

from django import template
from django.db.models import Count, Q

from games.models import Player
from games.rooms.reading import unclosed_rooms

register = template.Library()
MOST_SHOWN = 10


@register.inclusion_tag("rooms/listed.html")
def open_rooms(user: Any) -> dict[str, Any]:
    """The open rooms to list. Those in which the viewer sits come first."""
    rooms: Any = unclosed_rooms(user if isinstance(user, Player) else None)
    rooms = rooms.annotate(taken=Count("members", filter=Q(members__seat__isnull=False)))
    return {"rooms": rooms.order_by("-is_seated", "-active_at")[:MOST_SHOWN]}
