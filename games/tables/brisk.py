"""Finds the turns at which there is nothing to decide, so that the site can play them."""

from typing import Any

from games.models import Match, Seat
from games.tables.table import Table


def needs_no_decision(match: Match, state: Any, seat: Seat) -> bool:
    """Whether the round is settled, or this person's move is forced and they want it played."""
    return match.game.rules.is_settled(state) or _wants_forced_move(match, state, seat)


def is_played_for(table: Table, seat: Seat) -> bool:
    """Whether the site makes the move of this seat, which is to move, for its player."""
    if seat.is_automatic:
        return False
    if table.rules.is_settled(table.state) and plays_along(seat):
        return True
    return _wants_forced_move(table.match, table.state, seat)


def plays_along(seat: Seat) -> bool:
    """Whether the site plays out a settled round for this seat. A program still gets every turn."""
    return seat.is_automatic or seat.moves_by_page


def _wants_forced_move(match: Match, state: Any, seat: Seat) -> bool:
    """Never true among people, because a quick card would tell them that the seat had no other."""
    rules = match.game.rules
    is_wanted = match.against_bots and seat.player is not None and seat.player.plays_forced_cards
    return is_wanted and rules.is_forced(rules.view(state, seat.position))
