"""A finished hand of Hold'em, with everything that a hand history says about it."""

from dataclasses import dataclass
from datetime import datetime

from games.poker.view import View


@dataclass(frozen=True, kw_only=True)
class Tournament:
    buy_in: int
    level: int
    """The level of the blinds, counting from 1."""


@dataclass(frozen=True, kw_only=True)
class HandRecord:
    view: View
    """The downloader's view, after the pots have been paid."""
    names: tuple[str, ...]
    """The players' names, by their position in the view."""
    seats: tuple[int, ...]
    """Each position's seat at the table, from 1. They go clockwise, as the positions do."""
    seat_count: int
    """The number of seats, including empty ones."""
    number: int
    """The hand's number at its table, counting from 1."""
    id: int
    """A unique id that never changes. See `tracker_id`."""
    started_at: datetime
    table_id: int
    """Trackers group hands by this. It isn't the table's address, because files get passed
    around."""
    tournament: Tournament | None = None
    """None in a cash game."""


def tracker_id(started_at: datetime, serial: int) -> int:
    """A hand's id for trackers, which drop any id that they have seen. It is exact even as a float.

    The serial number tells a site's hands apart, and the time tells them from other sites'.
    """
    return int(started_at.timestamp()) * 10**6 + serial % 10**6
