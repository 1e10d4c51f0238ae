"""Finding rooms, and reading one."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Player
from games.records import visibility
from games.records.matches import blocked_ids, id_of
from games.rooms.changes import catch_up
from games.rooms.evening import Evening
from games.rooms.models import Member, Room, State
from games.rooms.models.room import UNCLOSED
from games.transactions import snapshot


def read_room(room_id: str) -> Evening:
    """Read a room, after doing anything that is overdue.

    Any player who knows its address may read it.
    """
    catch_up(room_id)
    with snapshot():
        return Evening(room_id)


def is_open_to_visitors(room: Room) -> bool:
    """Whether it can be read without logging in, as a public match with a result can."""
    return visibility.is_public_record(room.is_closed, room.private)


def listed_for(viewer: Player | None) -> Q:
    """The rooms whose addresses this viewer may be shown."""
    return visibility.listed_among(Q(), viewer, _has_sat)


def _has_sat(player: Player) -> Q:
    return Q(Exists(Member.objects.filter(room=OuterRef("pk"), player=player)))


def unclosed_rooms(viewer: Player | None) -> QuerySet[Room]:
    return offered_to(id_of(viewer))


def offered_to(viewer_id: int) -> QuerySet[Room]:
    """The public rooms and the viewer's own, newest first, each annotated with `is_seated`.

    As with open tables, a room is left out if someone whom the viewer has blocked sits in it.
    """
    members = Member.objects.filter(room=OuterRef("pk"))
    own = members.filter(player=viewer_id)
    blocked = members.filter(player__in=blocked_ids(viewer_id)).exclude(seat=None)
    is_offered = Q(private=False) & ~Q(Exists(blocked))
    rooms = Room.objects.filter(is_offered | Q(Exists(own)), status__in=UNCLOSED)
    rooms = rooms.annotate(is_seated=Exists(own.exclude(state=State.LEFT)))
    return rooms.select_related("host").order_by("-created_at")
