"""Points for a round, and what they add up to."""

from collections.abc import Callable, Iterable

from games.tournaments.formats.results import Outcome, Progress, Round, Seat

WIN = 1.0


def by_places(round_: Round) -> dict[int, float]:
    """A point for each seat at the table that a player finishes above, and half for each tie."""
    points: dict[int, float] = {}
    for table in round_.tables:
        if table.outcome is Outcome.PLAYED:
            points |= _compared(table.seats, lambda seat: -(seat.place or 0))
        elif table.outcome is not Outcome.PLAYING:
            points |= dict.fromkeys(table.people, WIN if table.outcome is Outcome.BYE else 0.0)
    return points


def by_seats(round_: Round) -> dict[int, float]:
    """Points for duplicate play, which compares each player with the same seat at other tables.

    No points are given until the last table has ended, because they would reveal something about
    the cards.
    """
    if not round_.is_complete:
        return {}
    points = dict.fromkeys(round_.people, 0.0)
    played = [table.seats for table in round_.tables if table.outcome is Outcome.PLAYED]
    for same_seats in zip(*played, strict=True):
        present = [seat for seat in same_seats if seat.merit is not None]
        absent = len(same_seats) - len(present)
        compared = _compared(present, lambda seat: seat.merit or 0)
        points |= {entrant: won + WIN * absent for entrant, won in compared.items()}
    return points


def totals(progress: Progress, points: Callable[[Round], dict[int, float]]) -> dict[int, float]:
    total = dict.fromkeys(progress.entrants, 0.0)
    for round_ in progress.rounds:
        for entrant, won in points(round_).items():
            total[entrant] += won
    return total


def tiebreaks(progress: Progress, total: dict[int, float]) -> dict[int, float]:
    """The sum of the opponents' totals, from the tables that have a result. Bots add nothing."""
    sums = dict.fromkeys(progress.entrants, 0.0)
    for table in progress.tables:
        if table.outcome is Outcome.PLAYED:
            at_table = sum(total[person] for person in table.people)
            for person in table.people:
                sums[person] += at_table - total[person]
    return sums


def _compared(seats: Iterable[Seat], merit: Callable[[Seat], int]) -> dict[int, float]:
    merits = [(seat.entrant, merit(seat)) for seat in seats]
    return {
        # Each seat also ties with itself, so half a point is taken off.
        entrant: sum(WIN * (own > other) + WIN / 2 * (own == other) for _, other in merits)
        - WIN / 2
        for entrant, own in merits
        if entrant is not None
    }
