"""Facts to rows and back. This is the only writer of fact tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from enum import EnumType
from itertools import groupby
from typing import Any

from games.engine.rules import Fact, NewRound
from games.models import FactRow, Maker, Match, MoveRow, Round, Seat


class Ledger:
    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        self.match = match
        self.seats = seats
        self.round: Round | None = None

    def read(self, first_round: int = 1) -> list[Fact]:
        """The facts from that round on, up to the moment when the match's row was read.

        Facts are only ever added, so the row's counts make a consistent snapshot without a lock.
        """
        if not self.match.round_count:
            return []
        rounds = list(
            self.match.rounds.filter(number__range=(first_round, self.match.round_count)).order_by(
                "number"
            )
        )
        self.round = rounds[-1]
        found: list[tuple[int, int, Fact]] = [
            (each.pk, 0, NewRound(each.number)) for each in rounds
        ]
        for table in self.match.game.fact_tables:
            found.extend(self._read_table(table, rounds))
        numbers = {each.pk: each.number for each in rounds}
        found.sort(key=lambda entry: (numbers[entry[0]], entry[1]))
        return [fact for _, _, fact in found]

    def write(self, facts: Iterable[Fact], at: datetime, by: Maker) -> None:
        tables = {table.fact: table for table in self.match.game.fact_tables}
        for kind, run in groupby(facts, type):
            if kind is NewRound:
                for _ in run:
                    self.match.round_count += 1
                    self.round = self.match.rounds.create(
                        number=self.match.round_count, started_at=at
                    )
            else:
                table = tables[kind]
                table.objects.bulk_create([self._row(table, fact, at, by) for fact in run])
        self.match.moved_at = at

    def _read_table(
        self, table: type[FactRow], rounds: list[Round]
    ) -> Iterator[tuple[int, int, Fact]]:
        positions = {seat.pk: seat.position for seat in self.seats}
        columns = fields(table.fact)
        rows = table.objects.filter(round__in=rounds, sequence__lte=self.match.fact_count)
        for round_id, sequence, *stored in rows.values_list(
            "round", "sequence", *(column.name for column in columns)
        ):
            values: dict[str, Any] = {
                column.name: column.type(value) if isinstance(column.type, EnumType) else value
                for column, value in zip(columns, stored, strict=True)
            }
            if values.get("seat") is not None:
                values["seat"] = positions[values["seat"]]
            yield round_id, sequence, table.fact(**values)

    def _row(self, table: type[FactRow], fact: Fact, at: datetime, by: Maker) -> FactRow:
        values = {column.name: getattr(fact, column.name) for column in fields(fact)}
        if values.get("seat") is not None:
            values["seat"] = self.seats[values["seat"]]
        if issubclass(table, MoveRow):
            values |= {"made_at": at, "made_by": by}
        self.match.fact_count += 1
        return table(round=self.round, sequence=self.match.fact_count, **values)
