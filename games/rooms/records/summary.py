"""The summary of an evening: its hands, its biggest pots, and how each person played."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Prefetch, QuerySet

from games.rooms.evening import Evening
from games.rooms.models import Hand, Member, Opening, Room, Share
from games.rooms.records.ledger import Ledger
from games.rooms.records.stacks import Stacks, stacks_of

BIGGEST_POTS = 5


class Style(NamedTuple):
    """One player's first betting rounds."""

    member: Member
    hands: int
    vpip: int | None
    """The percentage of hands in which they called or raised, out of those in which they had a
    choice."""
    pfr: int | None
    """The same, for raising."""


class Summary:
    """Every figure is as of the same hand as the ledger, even if more hands end while it is
    read."""

    def __init__(self, evening: Evening) -> None:
        self.room, self.ledger = evening.room, Ledger(evening)

    @cached_property
    def biggest_pots(self) -> list[Hand]:
        hands = played_hands(self.room).filter(pot__gt=0)
        return list(hands.order_by("-pot", "number")[:BIGGEST_POTS])

    @cached_property
    def styles(self) -> list[Style]:
        shares = Share.objects.filter(
            hand__room=self.room, hand__number__lte=self.room.hands_played
        )
        openings: dict[int, Counter[str]] = defaultdict(Counter)
        for member, opening, hands in shares.values_list("member", "opening").annotate(Count("pk")):
            openings[member][opening] = hands
        return [_style(member, openings[member.pk]) for member in self.ledger.members]

    @cached_property
    def stacks(self) -> list[Stacks]:
        return stacks_of(self.room, self.ledger.members)


def played_hands(room: Room) -> QuerySet[Hand]:
    """Newest first, and never the hand in play."""
    shares = Prefetch("shares", Share.objects.select_related("member__player"))
    hands = room.hands.filter(number__lte=room.hands_played).order_by("-number")
    return hands.select_related("match").prefetch_related(shares)


def _style(member: Member, openings: Counter[str]) -> Style:
    choices = openings.total() - openings[Opening.NOTHING]
    raised, called = openings[Opening.RAISED], openings[Opening.CALLED]
    return Style(
        member, openings.total(), _percent(called + raised, choices), _percent(raised, choices)
    )


def _percent(part: int, whole: int) -> int | None:
    """A half is rounded up."""
    return (200 * part + whole) // (2 * whole) if whole else None
