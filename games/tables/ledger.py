"""Converts facts to database rows and back. This is the only code that writes fact tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from enum import EnumType
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from games.engine.rules import Fact, NewRound
from games.models import FactRow, Maker, Match, MoveRow, Round, Seat
from games.tables import sql

Entry = tuple[tuple[int, int], Fact]
"""A fact with its sort key, which is its round's number or id and then its sequence number."""


class Ledger:
    def __init__(self, match: Match, seats: Sequence[Seat], round_id: int | None = None) -> None:
        self.match = match
        self.seats = seats
        self.round_id = round_id
        """The id of the latest round, once it is known."""

    def read(self, first_round: int = 1, last_round: int | None = None) -> list[Fact]:
        """The facts of these rounds, up to the moment when the match's row was read.

        Facts are only ever added, so the row's counts make a consistent snapshot without a lock.
        """
        if not self.match.round_count:
            return []
        numbers = range(first_round, (last_round or self.match.round_count) + 1)
        entries: list[Entry] = [((number, 0), NewRound(number)) for number in numbers]
        for table in self.match.game.fact_tables:
            entries.extend(self._read_table(table, numbers))
        return [fact for _, fact in sorted(entries, key=itemgetter(0))]

    def write(self, facts: Iterable[Fact], at: datetime, by: Maker) -> None:
        match = self.match
        tables = {table.fact: table for table in match.game.fact_tables}
        for kind, run in groupby(facts, type):
            if kind is NewRound:
                match.round_count += 1
                new = Round(match=match, number=match.round_count, started_at=at)
                self.round_id = sql.create(new).pk
                continue
            self.round_id = self.round_id or match.rounds.get(number=match.round_count).pk
            for fact in run:
                sql.add(tables[kind], self._values(tables[kind], fact, at, by))
        match.moved_at = at

    def _read_table(self, table: type[FactRow], rounds: range) -> Iterator[Entry]:
        rows = table.objects.filter(
            round__match=self.match.pk,
            round__number__range=(rounds.start, rounds.stop - 1),
            sequence__lte=self.match.fact_count,
        )
        return read_facts(rows, self.seats, "round__number")

    def _values(self, table: type[FactRow], fact: Fact, at: datetime, by: Maker) -> dict[str, Any]:
        values = {column.name: getattr(fact, column.name) for column in fields(fact)}
        if values.get("seat") is not None:
            values["seat"] = self.seats[values["seat"]].pk
        if issubclass(table, MoveRow):
            values |= {"made_at": at, "made_by": by}
        self.match.fact_count += 1
        return {"round": self.round_id, "sequence": self.match.fact_count, **values}


def read_facts(rows: QuerySet[FactRow], seats: Iterable[Seat], round_key: str) -> Iterator[Entry]:
    """Turn rows of one fact table into facts. `round_key` is the lookup that identifies a round."""
    positions = {seat.pk: seat.position for seat in seats}
    names = [column.name for column in fields(rows.model.fact)]
    for key, sequence, *stored in rows.values_list(round_key, "sequence", *names):
        yield (key, sequence), as_fact(rows.model, stored, positions)


def as_fact(table: type[FactRow], stored: Iterable[Any], positions: Mapping[int, int]) -> Fact:
    """`stored` is in the order of the fact's fields, and `positions` are by the seats' ids."""
    values: dict[str, Any] = {
        column.name: column.type(value) if isinstance(column.type, EnumType) else value
        for column, value in zip(fields(table.fact), stored, strict=True)
    }
    if values.get("seat") is not None:
        values["seat"] = positions[values["seat"]]
    return table.fact(**values)
