"""A room as it stands at one moment: its row, its people, and its latest hand."""

from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.errors import Refused, quoted
from games.engine.names import name_key
from games.engine.translation import gettext_lazy as _
from games.models import Player
from games.models.seat import Absence
from games.prepared import prepared, the_one
from games.rooms.models import Hand, Member, Request, Room, Share, State
from games.rooms.transcript import Transcript
from games.tables import sql
from games.tables.errors import NotSeated
from games.tables.table import Table


class Evening:
    """A room with its members and latest hand.

    Loading it takes the same few queries all evening.
    """

    def __init__(self, room_id: str) -> None:
        """Raises `Room.DoesNotExist`. Without the room's lock, read it inside `snapshot`."""
        self.room = room = the_one(Room, _room(room_id))
        self.now = timezone.now()
        self.members = _members(room_id)
        self.requests = _requests(room_id)
        latest = _hand(room_id)
        self.hand: Hand | None = latest[0] if latest else None
        """The hand in play, or else the last one that was played."""
        self.shares: list[Share] = _shares(self.hand.pk) if self.hand else []
        self.transcript = Transcript(room)
        parts: list[Member | Request | Hand] = [*self.members, *self.requests, *latest]
        for part in parts:
            part.room = room

    @cached_property
    def table(self) -> Table:
        """The table of the latest hand."""
        assert self.hand
        return Table(self.hand.match_id)

    @property
    def is_mid_hand(self) -> bool:
        return self.hand is not None and self.hand.number > self.room.hands_played

    @property
    def seated(self) -> dict[int, Member]:
        return {member.seat: member for member in self.members if member.seat is not None}

    @property
    def people(self) -> list[Member]:
        """The members who have an account and haven't left."""
        return [each for each in self.members if not each.is_built_in and not each.has_left]

    @property
    def free_seats(self) -> list[int]:
        return sorted(set(range(self.room.seat_count)) - set(self.seated))

    def share_of(self, member: Member) -> Share | None:
        """The member's part in the latest hand, if they were dealt in."""
        return next((share for share in self.shares if share.member_id == member.pk), None)

    def is_in_hand(self, member: Member) -> bool:
        """Whether they were dealt into the hand in play.

        If so, their chips and seat are fixed until it ends.
        """
        return self.is_mid_hand and self.share_of(member) is not None

    def absence_of(self, member: Member) -> str:
        """The member's absence from the hand in play, which they can also leave through the match's
        routes.
        """
        share = self.share_of(member) if self.is_mid_hand else None
        return self.table.seats[share.position].absence if share else ""

    def is_leaving(self, member: Member) -> bool:
        """Whether the member will leave when the hand in play ends."""
        has_gone = member.next_state == State.LEFT or self.absence_of(member) == Absence.LEFT
        return has_gone and not member.has_left

    def was_just_dealt_in(self, member: Member) -> bool:
        """Whether the latest hand dealt them in at their present seat, so that they have missed no
        blind.
        """
        share = self.share_of(member)
        return share is not None and share.seat == member.seat

    def find_member(self, player: Player | None) -> Member | None:
        return next((each for each in self.members if player and each.player_id == player.pk), None)

    def member_of(self, player: Player) -> Member:
        member = self.find_member(player)
        if member is None or member.has_left:
            raise NotSeated(_("You don't have a seat in this room."))
        return member

    def named(self, name: str) -> Member:
        """The member with this name, who must not have left."""
        for member in self.members:
            if not member.has_left and name_key(member.name) == name_key(name):
                return member
        message = _("Nobody at this table is called %(name)s.")
        raise Refused(message, code="no_such_player", name=quoted(name))

    def find_request(self, player: Player | None) -> Request | None:
        asked = (each for each in self.requests if player and each.player_id == player.pk)
        return next(asked, None)

    def requests_for(self, viewer: Player | None) -> list[Request]:
        """The viewer's own requests and, for the host, those that are waiting for an answer."""
        to_answer = self.requests_to_answer if viewer == self.room.host else []
        return [each for each in self.requests if each.player == viewer or each in to_answer]

    @property
    def requests_to_answer(self) -> list[Request]:
        """The requests for the host.

        Seat requests from people whom the host has blocked are silently hidden.
        """
        waiting = [each for each in self.requests if each.awaits_host]
        blocked = set(self.room.host.muted.values_list("pk", flat=True)) if waiting else set()
        unheard = blocked - {each.player_id for each in self.people}
        return [each for each in waiting if each.player_id not in unheard]

    def drop_request(self, player: Player | None) -> None:
        if request := self.find_request(player):
            self.requests.remove(request)
            request.delete()

    def set_state(self, member: Member, state: State) -> None:
        if member.state != state:
            member.state, member.state_since = state, self.now
        member.next_state = ""
        sql.save(member)

    def set_ready(self, member: Member) -> None:
        is_playing = self.was_just_dealt_in(member)
        self.set_state(member, State.PLAYING if is_playing else State.WAITING)


@prepared
def _room(room_id: str) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id).select_related("host")


@prepared
def _members(room_id: str) -> QuerySet[Member]:
    return Member.objects.filter(room=room_id).select_related("player")


@prepared
def _requests(room_id: str) -> QuerySet[Request]:
    return Request.objects.filter(room=room_id).select_related("player")


@prepared
def _hand(room_id: str) -> QuerySet[Hand]:
    """The latest, if there is one."""
    return Hand.objects.filter(room=room_id).reverse()[:1]


@prepared
def _shares(hand_id: int) -> QuerySet[Share]:
    return Share.objects.filter(hand=hand_id)
