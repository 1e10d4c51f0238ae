"""Reporting a room to the admins, and an admin's closing of one."""

from django.core.exceptions import PermissionDenied

from games.engine.errors import Refused
from games.engine.translation import gettext_lazy as _
from games.models import Player, Report, Ruling
from games.models.rulings import Kind
from games.moderation import rulings
from games.rooms import hands
from games.rooms.changes import acting, changing
from games.rooms.models import Room, Status
from games.tables.errors import NotSeated


def file_report(room_id: str, reporter: Player, reason: str) -> None:
    """Report a room that one has sat in. The report is filed under the latest hand."""
    with changing(room_id) as evening:
        if evening.find_member(reporter) is None:
            raise NotSeated(_("Only someone who has sat in this room can report it."))
        if evening.hand is None:
            message = _("A room can be reported once its first hand has been dealt.")
            raise Refused(message, code="not_started")
        earlier = Report.objects.filter(match__room_hand__room=room_id, reporter=reporter)
        if earlier.filter(status=Report.Status.OPEN).exists():
            message = _("You have already reported this room. An admin will look at it.")
            raise Refused(message, code="already_reported")
        Report.objects.create(match_id=evening.hand.match_id, reporter=reporter, reason=reason)


def may_rule_on(admin: Player, room: Room) -> bool:
    return rulings.may_rule(admin, lambda: room.members.filter(player=admin).exists())


def close(admin: Player, room: Room, reason: str) -> None:
    """Close a room at once, so that the host can't take it back. A hand in play is called off."""
    with acting(room.pk) as evening:
        if not may_rule_on(admin, evening.room):
            raise PermissionDenied
        if evening.is_mid_hand:
            rulings.end(admin, evening.table.match, reason)
            del evening.table
            hands.settle(evening)
        evening.room.status, evening.room.next_status = Status.CLOSED, ""
        Ruling.objects.create(kind=Kind.CLOSE, made_by=admin, whole=room, reason=reason)


def closing_ruling(room: Room) -> Ruling | None:
    return Ruling.objects.filter(Ruling.about(room), kind=Kind.CLOSE).first()
