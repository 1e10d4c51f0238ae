"""Converts facts to database rows and back. This is the only code that writes fact tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from enum import EnumType
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from games.engine.rules import Fact, NewRound
from games.models import FactRow, Maker, Match, MoveRow, Round, Seat
from games.prepared import prepared, the_one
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
        positions = {seat.pk: seat.position for seat in self.seats}
        bounds = self.match.pk, numbers.start, numbers.stop - 1, self.match.fact_count
        for table in self.match.game.fact_tables:
            entries.extend(_entries(table, _stored(table, *bounds), positions))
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
            self.round_id = self.round_id or the_one(Round, _round_id(match.pk, match.round_count))
            for fact in run:
                sql.add(tables[kind], self._values(tables[kind], fact, at, by))
        match.moved_at = at

    def _values(self, table: type[FactRow], fact: Fact, at: datetime, by: Maker) -> dict[str, Any]:
        values = {name: getattr(fact, name) for name in _names(table)}
        if values.get("seat") is not None:
            values["seat"] = self.seats[values["seat"]].pk
        if issubclass(table, MoveRow):
            values |= {"made_at": at, "made_by": by}
        self.match.fact_count += 1
        return {"round": self.round_id, "sequence": self.match.fact_count, **values}


def read_facts(rows: QuerySet[FactRow], seats: Iterable[Seat], round_key: str) -> Iterator[Entry]:
    """Turn rows of one fact table into facts. `round_key` is the lookup that identifies a round."""
    positions = {seat.pk: seat.position for seat in seats}
    return _entries(rows.model, _columns(rows, round_key), positions)


def as_fact(table: type[FactRow], stored: Iterable[Any], positions: Mapping[int, int]) -> Fact:
    """`stored` is in the order of the fact's fields, and `positions` are by the seats' ids."""
    values = dict(zip(_names(table), stored, strict=True))
    for name, kind in _enums(table):
        values[name] = kind(values[name])
    if values.get("seat") is not None:
        values["seat"] = positions[values["seat"]]
    return table.fact(**values)


def _entries(
    table: type[FactRow], rows: Iterable[Sequence[Any]], positions: Mapping[int, int]
) -> Iterator[Entry]:
    for key, sequence, *stored in rows:
        yield (key, sequence), as_fact(table, stored, positions)


@prepared
def _stored(
    table: type[FactRow], match_id: str, first_round: int, last_round: int, fact_count: int
) -> QuerySet[FactRow, Any]:
    rows = table.objects.filter(
        round__match=match_id,
        round__number__range=(first_round, last_round),
        sequence__lte=fact_count,
    )
    return _columns(rows, "round__number")


@prepared
def _round_id(match_id: str, number: int) -> QuerySet[Round, int]:
    return Round.objects.filter(match=match_id, number=number).values_list("pk", flat=True)


def _columns(rows: QuerySet[FactRow], round_key: str) -> QuerySet[FactRow, Any]:
    return rows.values_list(round_key, "sequence", *_names(rows.model))


@cache
def _names(table: type[FactRow]) -> list[str]:
    return [column.name for column in fields(table.fact)]


@cache
def _enums(table: type[FactRow]) -> list[tuple[str, Any]]:
    return [
        (each.name, each.type) for each in fields(table.fact) if isinstance(each.type, EnumType)
    ]
