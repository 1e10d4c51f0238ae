"""What the home page shows of rooms."""

from typing import Any

from django import template
from django.db.models import Count, Q, QuerySet

from games.models import Player
from games.prepared import prepared
from games.records.matches import id_of
from games.rooms.models import Room
from games.rooms.reading import offered_to

register = template.Library()
MOST_SHOWN = 10


@register.inclusion_tag("rooms/listed.html")
def open_rooms(user: Any) -> dict[str, Any]:
    """The open rooms to list. Those in which the viewer sits come first."""
    return {"rooms": _shown(id_of(user if isinstance(user, Player) else None))}


@prepared
def _shown(viewer_id: int) -> QuerySet[Room]:
    rooms: QuerySet[Any] = offered_to(viewer_id)
    rooms = rooms.annotate(taken=Count("members", filter=Q(members__seat__isnull=False)))
    return rooms.order_by("-is_seated", "-active_at")[:MOST_SHOWN]
