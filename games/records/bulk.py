"""Reads many stored matches at once, with a few queries for every few hundred matches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from games.engine.rules import Fact, NewRound
from games.models import Match, Round, Seat
from games.tables.ledger import read_facts

BATCH = 500
"""This keeps a query within SQLite's limit on the number of parameters."""


class StoredMatch(NamedTuple):
    match: Match
    seats: list[Seat]
    rounds: list[tuple[Round, Any]]
    """Each round with the state at its end, which holds every seat's secrets."""


def read_matches(matches: Iterable[Match]) -> Iterator[StoredMatch]:
    """Yield the matches in the order given, each as it stood when its row was read."""
    remaining = iter(matches)
    while batch := list(islice(remaining, BATCH)):
        yield from _read_batch(batch)


def _read_batch(matches: Sequence[Match]) -> Iterator[StoredMatch]:
    seats: dict[str, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("player"):
        seats[seat.match_id].append(seat)
    rounds: dict[str, list[Round]] = defaultdict(list)
    for row in Round.objects.filter(match__in=matches).order_by("number"):
        rounds[row.match_id].append(row)
    facts = _facts_by_round(matches, [seat for each in seats.values() for seat in each])
    for match in matches:
        rules, played = match.game.rules, []
        state = rules.start(match.options, match.seat_count)
        for row in rounds[match.pk][: match.round_count]:
            found = facts[row.pk]
            known = [found[sequence] for sequence in sorted(found) if sequence <= match.fact_count]
            state = rules.after(state, [NewRound(row.number), *known])
            played.append((row, state))
        yield StoredMatch(match, seats[match.pk], played)


def _facts_by_round(matches: Sequence[Match], seats: Sequence[Seat]) -> dict[int, dict[int, Fact]]:
    """The facts, keyed by their round's id and then by sequence number."""
    started = [match for match in matches if match.round_count]
    facts: dict[int, dict[int, Fact]] = defaultdict(dict)
    for table in {table for match in started for table in match.game.fact_tables}:
        rows = table.objects.filter(round__match__in=started)
        for (round_id, sequence), fact in read_facts(rows, seats, "round"):
            facts[round_id][sequence] = fact
    return facts
