"""Queries that the ORM builds once, since building one takes longer than running it.

    @prepared
    def members_of(room_id: str) -> QuerySet[Member]:
        return Member.objects.filter(room=room_id).select_related("player")

    members_of(room.pk)  # A list, read from the database at every call.

The function is called only once, with a placeholder for each argument. So it may use an argument
only as the value of a lookup, and must take as an argument whatever can change, such as the time.
An argument that is a model's class is given as it is, and each class has a query of its own.

It always reads the default database. Check a number from a user first, since SQLite fails on one
beyond 64 bits.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet, Value
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """The queryset gives instances or a `values_list`. Its arguments are given by position."""
    queries: dict[tuple[type, ...], _Query] = {}

    @wraps(build)
    def run(*values: Any) -> list[Row]:
        kinds = tuple([each if isinstance(each, type) else type(each) for each in values])
        if kinds not in queries:
            queries[kinds] = _Query(build, values)
        return queries[kinds].run(values)

    return run  # type: ignore[return-value]


def the_one(model: Any, rows: Sequence[Row]) -> Row:
    """The row that a query by a unique key has found. Like `get`, it raises `DoesNotExist`."""
    if not rows:
        raise model.DoesNotExist(f"{model.__name__} matching query does not exist.")
    return rows[0]


class _Placeholder(Expression):
    def __init__(self, index: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def fill(self, values: Sequence[Any], database: Any) -> Any:
        return self.output_field.get_db_prep_value(values[self.index], database)


class _Query:
    def __init__(self, build: Callable[..., Any], examples: Sequence[Any]) -> None:
        arguments = [
            each if isinstance(each, type) else _Placeholder(index, each)
            for index, each in enumerate(examples)
        ]
        queryset = build(*arguments)
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._statement, self._parameters = compiler.as_sql()
        if not all(isinstance(each, type) or each in self._parameters for each in arguments):
            raise TypeError("Each argument of a prepared query must be the value of a lookup.")
        self._converters = compiler.get_converters([column for column, *_ in compiler.select])
        self._form = queryset._iterable_class
        if self._form is ModelIterable and not queryset._prefetch_related_lookups:
            self._instances = _Instances(compiler.klass_info, compiler.select)
        elif self._form not in (ValuesListIterable, FlatValuesListIterable):
            raise TypeError("Only instances without prefetching, or a values_list, are prepared.")

    def run(self, values: Sequence[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.fill(values, database) if isinstance(each, _Placeholder) else each
            for each in self._parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(self._statement, parameters)
            rows = self._compiler.apply_converters(cursor.fetchall(), self._converters)
        if self._form is ModelIterable:
            return list(self._annotated(rows))
        if self._form is FlatValuesListIterable:
            return [row[0] for row in rows]
        return [tuple(row[: self._compiler.col_count]) for row in rows]

    def _annotated(self, rows: Iterator[Sequence[Any]]) -> Iterator[Model]:
        related: dict[object, Model] = {}
        for row in rows:
            instance = self._instances.make(row, related)
            for name, place in self._compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
            yield instance


class _Instances:
    """Makes a model's instance from its columns of a row, with those of `select_related`."""

    def __init__(self, info: dict[str, Any], select: Sequence[Any]) -> None:
        self._info, self._places = info, info["select_fields"]
        self._names = [select[place][0].target.attname for place in self._places]
        self._key = self._places[self._names.index(info["model"]._meta.pk.attname)]
        self._joined = [_Instances(each, select) for each in info.get("related_klass_infos", ())]

    def make(self, row: Sequence[Any], related: dict[object, Model]) -> Model:
        values = [row[place] for place in self._places]
        instance: Model = self._info["model"].from_db(DEFAULT_DB_ALIAS, self._names, values)
        for each in self._joined:
            each._attach_to(instance, row, related)
        return instance

    def _attach_to(self, owner: Model, row: Sequence[Any], related: dict[object, Model]) -> None:
        """Rows that point to the same row share its instance, as with `prefetch_related`."""
        key = self, row[self._key]
        if key not in related and row[self._key] is not None:
            related[key] = self.make(row, related)
        self._info["local_setter"](owner, related.get(key))
        if key in related:
            self._info["remote_setter"](related[key], owner)
