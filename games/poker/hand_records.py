"""A finished hand of Hold'em, with everything that a hand history says about it."""

from dataclasses import dataclass
from datetime import datetime

from games.poker.view import View


@dataclass(frozen=True, kw_only=True)
class Tournament:
    buy_in: int
    level: int
    """From 1."""


@dataclass(frozen=True, kw_only=True)
class HandRecord:
    view: View
    """The downloader's, once the pots are paid."""
    names: tuple[str, ...]
    """By position in the view."""
    seats: tuple[int, ...]
    """Each position's seat at the table, from 1. They go clockwise, as the positions do."""
    seat_count: int
    """With the empty seats."""
    number: int
    """Among the table's hands, from 1."""
    id: int
    """No other hand has it, and it never changes. See `tracker_id`."""
    started_at: datetime
    table_id: int
    """Trackers group hands by it. Files get passed around, so it is not the table's address."""
    tournament: Tournament | None = None
    """None in a cash game."""


def tracker_id(started_at: datetime, serial: int) -> int:
    """Trackers drop a hand whose id they have seen. Even as a float, this one keeps every digit.

    The serial number tells a site's hands apart, and the time tells them from other sites'.
    """
    return int(started_at.timestamp()) * 10**6 + serial % 10**6
