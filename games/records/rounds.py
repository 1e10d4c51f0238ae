"""A match, round by round, as one seat saw it."""

from collections.abc import Iterator
from typing import Any

from games.engine.rules import NewRound
from games.models import Match
from games.tables.ledger import Ledger


def round_views(match: Match, seat: int | None) -> Iterator[Any]:
    """The seat's view, or a spectator's, after the last fact of each round."""
    rules = match.game.rules
    state = rules.start(match.options, match.seat_count)
    for fact in Ledger(match, list(match.seats.all())).read():
        if isinstance(fact, NewRound) and fact.number > 1:
            yield rules.view(state, seat)
        state = rules.apply(state, fact)
    if match.round_count:
        yield rules.view(state, seat)
