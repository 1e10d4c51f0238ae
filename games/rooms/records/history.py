"""Rooms in history, as one row each."""

from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, Value, When
from django.urls import reverse

from games.models import Player
from games.models.seat import Outcome
from games.prepared import prepared
from games.records.history import Criteria
from games.records.spreadsheet import Cells
from games.records.timeline import Entry, in_history
from games.registry import GAMES
from games.rooms.models import Kind, Member, Room
from games.rooms.models.room import UNCLOSED
from games.rooms.reading import listed_for
from games.rooms.records.ledger import best_first

GAME = "poker"
MOST_NAMES = 9


@in_history
class ClosedRoom(Entry):
    template = "rooms/records/history_row.html"

    def __init__(self, row: Any, wanted: Criteria) -> None:
        super().__init__(row, wanted)
        self.room: Room = row
        self.members = best_first(row.members.all())
        self.named, self.unnamed = self.members[:MOST_NAMES], self.members[MOST_NAMES:]
        self.own = next((m for m in self.members if self.player and m.player == self.player), None)
        self.outcome = Outcome(row.outcome) if getattr(row, "outcome", "") else None

    @classmethod
    def may_fit(cls, wanted: Criteria) -> bool:
        player = wanted.player or wanted.opponent
        return bool(_any_membership(player.pk) if player else _any_room())

    @classmethod
    def find(cls, viewer: Player | None, wanted: Criteria) -> QuerySet[Any]:
        rooms = _rooms(viewer, wanted, "closed_at").filter(closed_at__isnull=False)
        if wanted.player:
            own = wanted.player.memberships.filter(room=OuterRef("pk"))
            rooms = rooms.annotate(outcome=Subquery(own.values_list(_outcome())))
        return rooms.filter(**{"outcome": wanted.result} if wanted.result else {})

    def cells(self) -> Cells:
        return Cells(
            finished_at=self.finished_at,
            path=reverse("room-ledger", args=[self.room.pk]),
            game=GAMES[GAME].title,
            variant=self.room.variant.title,
            status=self.room.status,
            is_rated=False,
            scores=[(member, member.net) for member in self.members],
            result=self.outcome or "",
            place=self.own.place if self.own else None,
            score=self.own.net if self.own else None,
        )


@in_history
class UnclosedRoom(ClosedRoom):
    """History lists open rooms too, because people often go home without closing one."""

    has_ended = False

    @classmethod
    def find(cls, viewer: Player | None, wanted: Criteria) -> QuerySet[Any]:
        rooms = _rooms(viewer, wanted, "active_at").filter(status__in=UNCLOSED)
        return rooms.none() if viewer is None or wanted.result else rooms


@prepared
def _any_room() -> QuerySet[Room, Any]:
    return Room.objects.order_by().values_list("pk")[:1]


@prepared
def _any_membership(player_id: int) -> QuerySet[Member, Any]:
    return Member.objects.filter(player=player_id).order_by().values_list("pk")[:1]


def _rooms(viewer: Player | None, wanted: Criteria, time: str) -> QuerySet[Any]:
    """The rooms in which a hand has been played. `time` is the field by which they are dated."""
    members = Prefetch("members", Member.objects.select_related("player"))
    rooms = Room.objects.filter(listed_for(viewer), hands_played__gt=0, **wanted.on_its_days(time))
    for player in filter(None, (wanted.player, wanted.opponent)):
        rooms = rooms.filter(pk__in=player.memberships.values("room"))
    if wanted.variant:
        rooms = rooms.filter(variant_key=wanted.variant)
    if wanted.game not in ("", GAME):
        rooms = rooms.none()
    return rooms.annotate(finished_at=F(time)).select_related("host").prefetch_related(members)


def _outcome() -> Case:
    """A member's outcome.

    A tournament is won by first place, and a cash room by making a profit.
    """
    beat_someone = Exists(Member.objects.filter(room=OuterRef("room"), place__gt=1))
    return Case(
        When(Q(beat_someone, place=1), then=Value(Outcome.WON.value)),
        When(place=1, then=Value(Outcome.TIED.value)),
        When(place__gt=1, then=Value(Outcome.LOST.value)),
        When(room__kind=Kind.TOURNAMENT, then=Value("")),
        When(bought__lt=F("stack") + F("taken"), then=Value(Outcome.WON.value)),
        When(bought__gt=F("stack") + F("taken"), then=Value(Outcome.LOST.value)),
        default=Value(Outcome.TIED.value),
    )
