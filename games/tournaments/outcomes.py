"""What the end of a match means for its tournament. The audit reads it in the same way."""

from typing import NamedTuple

from games.models import Maker, Seat
from games.models.facts import MoveRow
from games.models.seat import Absence
from games.tables.results import judge
from games.tables.table import Table
from games.tournaments.formats.results import Outcome
from games.tournaments.models import Pairing


class SeatResult(NamedTuple):
    """One seat's result. Each field is a column of `Sitting`."""

    place: int | None = None
    score: int | None = None
    merit: int | None = None
    missed: bool = False


def record_outcome(pairing: Pairing, duplicate: bool) -> None:
    """Copy a match's result to its pairing. It is safe to repeat, and to call during the match."""
    assert pairing.match_id
    outcome, results = read_outcome(pairing.match_id, duplicate)
    if outcome != pairing.outcome:
        pairing.outcome = outcome
        pairing.save(update_fields=["outcome"])
        for position, result in enumerate(results):
            pairing.sittings.filter(position=position).update(**result._asdict())


def read_outcome(match_id: str, duplicate: bool) -> tuple[Outcome, list[SeatResult]]:
    table = Table(match_id)
    match, blank = table.match, [SeatResult()] * len(table.seats)
    if not match.has_ended:
        return Outcome.PLAYING, blank
    # A duplicate table that the organiser has stopped can't be compared with the others.
    is_cut_short = duplicate and match.person_moved and not match.is_finished
    if match.is_void or match.ended_by_admin or is_cut_short:
        return Outcome.ANNULLED, blank
    if match.person_moved:
        # A table that the organiser has stopped is judged as it stood.
        judged = zip(table.seats, judge(table.rules, table.state, table.seats), strict=True)
        return Outcome.PLAYED, [
            SeatResult(each.place, each.score, _merit(table, seat, duplicate), _missed(table, seat))
            for seat, each in judged
        ]
    if _is_walkover(table):
        return Outcome.PLAYED, [SeatResult(2 if seat.absence else 1) for seat in table.seats]
    return Outcome.UNPLAYED, [SeatResult(missed=_missed(table, seat)) for seat in table.seats]


def _is_walkover(table: Table) -> bool:
    """Whether one of two players left before anyone had moved. The other still gets the win."""
    absences = sorted(seat.absence for seat in table.seats)
    return absences in (["", Absence.LEFT], ["", Absence.SUSPENDED])


def _merit(table: Table, seat: Seat, duplicate: bool) -> int | None:
    """The seat's score for duplicate play, or None if its player left or the match was cut
    short."""
    if not duplicate or seat.absence or not table.rules.is_over(table.state):
        return None
    return int(table.rules.standings(table.state)[seat.position])


def _missed(table: Table, seat: Seat) -> bool:
    if not seat.timeouts and seat.absence != Absence.TIMED_OUT:
        return False
    kinds = (each for each in table.match.game.fact_tables if issubclass(each, MoveRow))
    own = {"seat": seat, "made_by": Maker.PLAYER}
    return not any(kind._default_manager.filter(**own).exists() for kind in kinds)
