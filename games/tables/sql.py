"""Plain SQL for the writes of a move. The ORM takes longer to build them than they take to run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)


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
    quoted, table = database.ops.quote_name, fields[0].model._meta.db_table
    columns, marks = [quoted(field.column) for field in fields], ["%s"] * len(fields)
    values = [
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in rows
    ]
    with database.cursor() as cursor:
        statement = (
            f"INSERT INTO {quoted(table)} ({', '.join(columns)}) VALUES ({', '.join(marks)})"
        )
        cursor.executemany(statement, values)


def update(row: models.Model, changes: Mapping[Any, Any]) -> None:
    """`changes` are by field."""
    database = connections[DEFAULT_DB_ALIAS]
    quoted = database.ops.quote_name
    columns = ", ".join(f"{quoted(field.column)} = %s" for field in changes)
    values = [field.get_db_prep_save(value, database) for field, value in changes.items()]
    with database.cursor() as cursor:
        statement = f"UPDATE {quoted(row._meta.db_table)} SET {columns} WHERE id = %s"
        cursor.execute(statement, [*values, row.pk])
