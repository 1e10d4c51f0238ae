"""Plain SQL for what every move needs. The ORM takes longer to build it than it takes to run."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from games import pipeline

Row = TypeVar("Row", bound=models.Model)


class Columns:
    """Some of a model's fields. As text, it is their list for a SELECT."""

    def __init__(self, model: type[models.Model], names: Iterable[str]) -> None:
        self.table = f'"{model._meta.db_table}"'
        self._fields: list[Any] = [model._meta.get_field(name) for name in names]
        self._attributes = [field.attname for field in self._fields]

    def __str__(self) -> str:
        return ", ".join(f'{self.table}."{field.column}"' for field in self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def read(self, stored: Iterable[Any]) -> dict[str, Any]:
        """The values by attribute, just as the ORM would give them."""
        values, database = dict(zip(self._attributes, stored, strict=True)), _database()
        for attribute, convert, column in self._conversions:
            values[attribute] = convert(values[attribute], column, database)
        return values

    def put_in(self, row: Row, stored: Iterable[Any]) -> Row:
        vars(row).update(self.read(stored))
        return row

    @cached_property
    def _conversions(self) -> list[tuple[str, Any, Any]]:
        database, columns = _database(), [field.cached_col for field in self._fields]
        return [
            (attribute, convert, column)
            for attribute, column in zip(self._attributes, columns, strict=True)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]


def twin(row: Row) -> Row:
    """A faster `copy.copy` of a model instance, which skips the pickling protocol."""
    other, state = object.__new__(type(row)), ModelState()
    vars(state).update(vars(row._state), fields_cache=dict(row._state.fields_cache))
    vars(other).update(vars(row), _state=state)
    return other


def insert(
    fields: Sequence[Any], rows: Iterable[Sequence[Any]], using: str = DEFAULT_DB_ALIAS
) -> None:
    """Each row has a value for each of the fields, which are of one model."""
    database = connections[using]
    values = [_prepared(zip(fields, row, strict=True), database) for row in rows]
    statement = _insert_statement(fields[0].model._meta.db_table, *(f.column for f in fields))
    with database.cursor() as cursor:
        cursor.executemany(statement, values)


def add(model: type[models.Model], values: Mapping[str, Any]) -> None:
    """One row, whose `values` are by the names of their fields."""
    fields: list[Any] = [model._meta.get_field(name) for name in values]
    prepared = _prepared(zip(fields, values.values(), strict=True), _database())
    statement = _insert_statement(model._meta.db_table, *[field.column for field in fields])
    pipeline.write(statement, prepared)


def create(row: Row) -> Row:
    """Insert a new row, without signals. It waits for an answer only if the id is to come."""
    database = _database()
    fields: list[Any] = [each for each in row._meta.fields if row.pk or not each.primary_key]
    values = _prepared(((field, getattr(row, field.attname)) for field in fields), database)
    statement = _insert_statement(row._meta.db_table, *[field.column for field in fields])
    if row.pk:
        pipeline.write(statement, values)
    else:
        with database.cursor() as cursor:
            is_sqlite = database.vendor == "sqlite"  # Its older releases have no RETURNING.
            cursor.execute(statement if is_sqlite else f"{statement} RETURNING id", values)
            row.pk = cursor.lastrowid if is_sqlite else cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def update(row: models.Model, changes: Mapping[Any, Any]) -> None:
    """`changes` are by field."""
    statement = _update_statement(row._meta.db_table, *[field.column for field in changes])
    pipeline.write(statement, [*_prepared(changes.items(), _database()), row.pk])


def save(row: models.Model) -> None:
    """Write every column of a row that is already stored, without signals."""
    assert row.pk is not None
    fields: list[Any] = [each for each in row._meta.fields if not each.primary_key]
    update(row, {field: getattr(row, field.attname) for field in fields})


def _database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def _prepared(values: Iterable[tuple[Any, Any]], database: Any) -> list[Any]:
    return [field.get_db_prep_save(value, database) for field, value in values]


@cache
def _insert_statement(table: str, *columns: str) -> str:
    quoted = _database().ops.quote_name
    names, marks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {quoted(table)} ({names}) VALUES ({marks})"


@lru_cache(maxsize=1000)
def _update_statement(table: str, *columns: str) -> str:
    quoted = _database().ops.quote_name
    settings = ", ".join(f"{quoted(column)} = %s" for column in columns)
    return f"UPDATE {quoted(table)} SET {settings} WHERE id = %s"
