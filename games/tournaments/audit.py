"""Works each tournament's standings out again from its matches. `cardsite audit` runs it."""

from collections.abc import Iterator

from games.models import Job, Match
from games.models.sources import Source
from games.records.audit import audits
from games.tournaments.handlers import record_result, take_result_back
from games.tournaments.history import History
from games.tournaments.models import Pairing, Sitting, Tournament
from games.tournaments.outcomes import SeatResult, read_outcome


@audits
def audit_tournaments() -> Iterator[str]:
    for match in Match.objects.filter(source=Source.TOURNAMENT, pairing=None).iterator():
        yield f"{match}: it was made for a tournament, but is a table of none."
    for tournament in Tournament.objects.order_by("created_at").iterator():
        name = f"Tournament {tournament.pk}"  # Not its name, which could hold terminal codes.
        try:
            yield from (f"{name}: {fault}" for fault in _faults(History(tournament)))
        except Exception as error:  # Damaged rows can break anything that reads them.
            yield f"{name}: it can't be read ({error!r})."


def _faults(history: History) -> Iterator[str]:
    tournament = history.tournament
    if [each.number for each in history.rounds] != list(range(1, tournament.round_number + 1)):
        yield f"it is at round {tournament.round_number}, which doesn't fit the rounds stored."
    for round_ in history.rounds:
        pairings = [each for each in history.pairings[round_.pk] if each.match_id]
        for pairing in pairings:
            faults = _table_faults(tournament, pairing, history.sittings[pairing.pk])
            yield from (f"in round {round_.number}, {pairing.match}: {each}" for each in faults)
        seeds = Match.objects.filter(pairing__in=pairings).values("seed").distinct().count()
        if tournament.duplicate and seeds > 1:
            yield f"the tables of round {round_.number} weren't dealt the same cards."
    yield from _standing_faults(history)


def _table_faults(
    tournament: Tournament, pairing: Pairing, sittings: list[Sitting]
) -> Iterator[str]:
    """Compare a table's stored result with its match.

    It also replaces the stored result in memory, so that the standings are checked against what the
    match says.
    """
    assert pairing.match
    seated = list(pairing.match.seats.values_list("player", flat=True))
    if seated != [each.player_id for each in sittings]:
        yield "its players aren't those who were paired."
        return
    outcome, results = read_outcome(pairing.match.pk, tournament.duplicate)
    if pairing.outcome != outcome and _is_on_its_way(pairing.match):
        return
    if pairing.outcome != outcome:
        yield f"it is stored as {pairing.outcome}, but the match was {outcome}."
    pairing.outcome = outcome
    for sitting, result in zip(sittings, results, strict=True):
        stored = SeatResult(*(getattr(sitting, name) for name in SeatResult._fields))
        if stored != result:
            yield f"seat {sitting.position} has {stored}, but the match gives {result}."
        vars(sitting).update(result._asdict())


def _is_on_its_way(match: Match) -> bool:
    """Whether a job has yet to tell the tournament about this match."""
    handlers = (record_result.name, take_result_back.name)
    return Job.objects.filter(name__in=handlers, arguments__match_id=match.pk).exists()


def _standing_faults(history: History) -> Iterator[str]:
    rules, due = history.tournament.rules, {}
    if history.tournament.is_finished:
        winners = rules.winners(history.progress)
        due = {
            each.entrant: (each.rank, each.points, each.entrant in winners)
            for each in rules.standings(history.progress)
        }
    for player_id, entrant in history.entrants.items():
        stored = entrant.rank, entrant.points, entrant.has_won
        if stored != (derived := due.get(player_id, (None, None, False))):
            yield (
                f"player {player_id} has the rank, points and win {stored}, "
                f"but the matches give {derived}."
            )
