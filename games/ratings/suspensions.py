"""Decides whose results count in a match from which a player was suspended."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from games.models.seat import Absence


class Placed(Protocol):
    """A seat, or any row that has these two of a seat's columns."""

    absence: str
    place: int | None


PlacedT = TypeVar("PlacedT", bound=Placed)


def counted(people: Sequence[PlacedT]) -> list[PlacedT]:
    """Those whom the ratings and the wins boards compare with each other.

    A seat that is still absent through a suspension is left out, as a built-in bot is, so it loses
    nothing and nobody gains from beating it. The exception is one that places above all the other
    people. They had gone before it did, and the suspension must not spare them their loss.
    """
    return [seat for seat in people if seat.absence != Absence.SUSPENDED or _is_best(seat, people)]


def _is_best(seat: Placed, people: Sequence[Placed]) -> bool:
    return all((seat.place or 0) < (other.place or 0) for other in people if other is not seat)
