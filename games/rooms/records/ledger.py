"""Who is up and who is down, as of the last hand's end."""

from collections.abc import Iterable
from typing import NamedTuple

from games.rooms.evening import Evening
from games.rooms.models import Member


class Total(NamedTuple):
    bought: int
    taken: int
    stack: int
    net: int


class Ledger:
    """The members in order, with their totals. It makes no query."""

    def __init__(self, evening: Evening) -> None:
        self.room = evening.room
        self.members = best_first(evening.members)
        self.total = Total(
            *(sum(getattr(member, name) for member in self.members) for name in Total._fields)
        )
        self.has_places = any(member.place for member in self.members)


def best_first(members: Iterable[Member]) -> list[Member]:
    """By place once a tournament has ended, and otherwise by net."""
    return sorted(members, key=lambda each: (each.place is None, each.place, -each.net, each.pk))
