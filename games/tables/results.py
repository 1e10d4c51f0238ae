"""The one way in which a match ends."""

from typing import Any

from games.engine.seats import places
from games.models import Seat
from games.models.match import Status
from games.models.seat import Outcome
from games.tables.table import Table


def is_decided(table: Table) -> bool:
    if table.rules.forfeits and any(seat.absence for seat in table.seats):
        return True
    return not table.contenders or table.rules.is_over(table.state)


def finish(table: Table) -> None:
    match = table.match
    match.finished_at = table.now
    match.status = Status.FINISHED if match.person_moved else Status.ABANDONED
    if not match.is_finished:
        return
    standings = table.rules.standings(table.state)
    ranking = places([_merit(seat, standings[seat.position]) for seat in table.seats])
    scores = table.rules.scores(table.state)
    for seat, score, place in zip(table.seats, scores, ranking, strict=True):
        seat.score, seat.place = score, place
        if place > 1:
            seat.outcome = Outcome.LOST
        else:
            seat.outcome = Outcome.WON if max(ranking) > 1 else Outcome.TIED


def _merit(seat: Seat, standing: Any) -> tuple[bool, Any]:
    """Whoever is absent places below all who stayed, and the earlier they went, the lower."""
    return (False, seat.absent_since) if seat.absent_since else (True, standing)
