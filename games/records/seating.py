"""Who sits at a table, and who is still to come."""

from datetime import datetime, timedelta

from django.utils.functional import cached_property

from games.models import Match, Player, Reservation
from games.records.chairs import Chair

WAIT_FOR_PEOPLE = timedelta(seconds=10)
"""The style sheet has the same delay, for a page that isn't redrawn meanwhile."""


class Seating:
    """The part of a `Scene` that a waiting room shows. The scene holds these four values."""

    match: Match
    now: datetime
    chairs: list[Chair]
    viewer: Player | None

    @cached_property
    def me(self) -> Chair | None:
        return next((chair for chair in self.chairs if chair.is_me), None)

    @property
    def waiting_room(self) -> list[Chair | None]:
        taken = {chair.position: chair for chair in self.chairs}
        return [taken.get(position) for position in range(self.match.seat_count)]

    @property
    def free_seats(self) -> int:
        return self.match.seat_count - len(self.chairs)

    @property
    def can_start_short(self) -> bool:
        return len(self.chairs) in self.match.variant.seats

    @property
    def is_host(self) -> bool:
        return self.me is not None and self.me.position == 0 and not self.match.is_quick

    @property
    def may_start(self) -> bool:
        return self.is_host or (self.me is not None and self.match.is_quick)

    @property
    def is_soon_for_bots(self) -> bool:
        """Whether it is too soon to offer bots, because quick pairing is still looking for
        people."""
        return self.match.is_quick and self.now - self.match.created_at < WAIT_FOR_PEOPLE

    @cached_property
    def was_removed(self) -> bool:
        return self.viewer is not None and self.match.removed.contains(self.viewer)

    @property
    def played_last_match(self) -> bool:
        last = self.match.rematch_of
        return bool(last and self.viewer and last.has_player(self.viewer))

    @cached_property
    def asked_back(self) -> list[Player]:
        """In a waiting room, those for whom a seat is reserved."""
        return [each.player for each in self._reservations if not each.is_declined]

    @property
    def declined(self) -> list[Player]:
        return [each.player for each in self._reservations if each.is_declined]

    @cached_property
    def reserved_seats(self) -> dict[int, Player]:
        """The positions at which to show the reservations.

        People are still seated as they arrive.
        """
        free = [position for position, chair in enumerate(self.waiting_room) if chair is None]
        return dict(zip(free, self.asked_back, strict=False))

    @property
    def has_seat_for_me(self) -> bool:
        return self.viewer in self.asked_back or self.free_seats > len(self.asked_back)

    @cached_property
    def _reservations(self) -> list[Reservation]:
        if not self.match.is_open:
            return []
        return list(self.match.reservations.filter(player__is_active=True).select_related("player"))
