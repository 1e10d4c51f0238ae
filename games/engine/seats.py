"""Helpers for tuples that hold one value for each seat."""

from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def clockwise(first: int, seats: int) -> list[int]:
    """Every seat once, starting from `first`."""
    return [(first + step) % seats for step in range(seats)]


def places(standings: Sequence[Any]) -> tuple[int, ...]:
    """Turn standings into places.

    The greatest is first, and equal ones share a place: 1, 2, 2, 4.
    """
    return tuple(1 + sum(other > own for other in standings) for own in standings)
