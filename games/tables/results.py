"""Ending a match, and working out its places. Every match ends through `finish`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.engine.rules import AnyRules
from games.engine.seats import places
from games.models import Seat
from games.models.match import Status
from games.models.seat import Outcome
from games.ratings import skills, totals
from games.tables.events import MatchFinished, publish
from games.tables.policy import settle_stakes
from games.tables.table import Table
from games.transactions import RESULTS, lock


class Result(NamedTuple):
    score: int | None
    place: int | None
    outcome: str


def is_decided(table: Table) -> bool:
    if table.rules.forfeits and any(seat.absence for seat in table.seats):
        return True
    is_deserted = not table.match.policy.plays_out and not table.contenders
    return is_deserted or _nobody_came(table) or table.rules.is_over(table.state)


def _nobody_came(table: Table) -> bool:
    if table.match.policy.waits_for_absent or table.match.person_moved:
        return False
    return all(seat.absence for seat in table.people)


def finish(table: Table, *, counts: bool = True) -> None:
    match = table.match
    match.finished_at = table.now
    was_played = match.person_moved or match.policy.plays_out
    match.status = Status.FINISHED if counts and was_played else Status.ABANDONED
    publish(match, MatchFinished(match.pk, has_result=match.is_finished))
    if not match.is_finished:
        return
    lock(RESULTS)
    match.result_number = skills.last_result_number() + 1
    for seat, result in zip(table.seats, judge(table.rules, table.state, table.seats), strict=True):
        seat.score, seat.place, seat.outcome = result
        seat.finished_at = table.now
    settle_stakes(match, table.people)
    if match.is_rated:
        skills.rate(match, table.people)
    totals.count(match, table.seats)


def end_by_admin(table: Table) -> None:
    """End a match with no result.

    Its seats still get a finish time, because a player's history finds matches by that.
    """
    finish(table, counts=False)
    table.match.ended_by_admin = True
    for seat in table.seats:
        seat.finished_at = table.now


def judge(rules: AnyRules, state: Any, seats: Sequence[Seat]) -> list[Result]:
    standings = rules.standings(state)
    ranking = places([_merit(seat, standings[seat.position]) for seat in seats])
    people = [place for seat, place in zip(seats, ranking, strict=True) if not seat.is_built_in]
    results = []
    for seat, score, place in zip(seats, rules.scores(state), ranking, strict=True):
        # When a built-in bot comes first, two or more people still have a contest of their own.
        is_among_people = place > 1 and not seat.is_built_in and len(people) > 1
        outcome = _outcome(place, people if is_among_people else ranking)
        results.append(Result(score, place, outcome.value))
    return results


def _outcome(place: int, field: Sequence[int]) -> Outcome:
    """The best place among those in `field` wins, unless all of them share it."""
    if place > min(field):
        return Outcome.LOST
    return Outcome.WON if place < max(field) else Outcome.TIED


def _merit(seat: Seat, standing: Any) -> tuple[bool, Any]:
    """The key that ranks a seat.

    Absent players rank below all others, the earliest to go lowest.
    """
    return (False, seat.absent_since) if seat.absent_since else (True, standing)
