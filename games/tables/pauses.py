"""Cutting a pause short, for someone who is playing the built-in bots alone."""

from games.engine.translation import gettext_lazy as _
from games.models import Player, Seat
from games.tables.changes import changing
from games.tables.errors import NotAllowed
from games.tables.flow import deal
from games.tables.table import Table


def skip_pause(match_id: str, player: Player, version: int | None = None) -> None:
    """Make the next bot or the dealer go at once. If there is no pause, nothing happens.

    `version` is the version of the table that the player saw, so that a late tap can't skip the
    next pause.
    """
    seen = Table(match_id)
    seen.seat_of(player)
    if not seen.match.is_open and not seen.match.allows_skipping:
        message = _("A pause can be skipped only in a match against the built-in bots alone.")
        raise NotAllowed(message, code="no_skipping")
    # Check this before taking the lock. Any change would make the match due again while its expert
    # is still thinking.
    if version not in (None, seen.match.version) or not _is_pausing(seen):
        return
    with changing(match_id) as table:
        if table.match.version != seen.match.version:
            return
        for seat in _pausing_seats(table):
            seat.due_at = table.now
        if not table.waiting:
            deal(table)


def _is_pausing(table: Table) -> bool:
    """The wait before the first deal is for the players' values, and isn't a pause."""
    is_under_way = table.match.is_playing and table.match.round_count > 0
    return is_under_way and (not table.waiting or bool(_pausing_seats(table)))


def _pausing_seats(table: Table) -> list[Seat]:
    unattended = (seat for seat in table.waiting if seat.is_automatic or seat.is_played_for)
    return [seat for seat in unattended if seat.due_at and seat.due_at > table.now]
