"""The games' own options, moves and views as JSON, and as JSON Schema, from their type hints."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from enum import Enum, EnumType
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, get_args, get_origin, get_type_hints

from games.engine.cards import Card
from games.engine.options import Option, Options
from games.engine.reading import Json
from games.engine.translation import in_english

_PLAIN = {bool: "boolean", int: "integer", str: "string", NoneType: "null"}


@cache
def members(kind: type) -> dict[str, Any]:
    """The fields of a dataclass or a named tuple, with their types."""
    hints = get_type_hints(kind).items()
    return {name: hint for name, hint in hints if ClassVar not in (hint, get_origin(hint))}


def encode(value: Any) -> Any:
    kind: Any = type(value)
    return value if kind in _PLAIN else _encoder(kind)(value)


@cache
def _encoder(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, Card):
        return str
    if issubclass(kind, Enum):
        return attrgetter("value")
    if hasattr(kind, "__dataclass_fields__") or hasattr(kind, "_fields"):
        names = list(members(kind))
        return lambda record: {name: encode(getattr(record, name)) for name in names}
    if issubclass(kind, tuple):
        return lambda values: list(map(encode, values))
    return lambda value: value


def describe(hint: Any, prefix: str, components: Json, is_input: bool = False) -> Json:
    """A type's schema. Each record that it refers to is added to `components`."""

    def inner(each: Any) -> Json:
        return describe(each, prefix, components, is_input)

    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Card:
        return {"type": "string", "pattern": "^[2-9TJQKA][cdhs]$", "examples": ["Qs"]}
    if hint in _PLAIN:
        return {"type": _PLAIN[hint]}
    if origin is Literal or isinstance(hint, EnumType):
        values = [encode(each) for each in arguments or hint]
        return {"type": _PLAIN[type(values[0])], "enum": values}
    if origin is UnionType:
        return {"anyOf": [inner(each) for each in arguments]}
    if origin is tuple:
        return {"type": "array", "items": inner(arguments[0])}
    name = prefix + hint.__name__.removeprefix(prefix)
    if issubclass(hint, Options):
        properties = {key: _option(option) for key, option in hint.declared().items()}
    else:
        properties = {key: inner(each) for key, each in members(hint).items()}
    defaulted = is_input or issubclass(hint, Options)
    optional = (
        {f.name for f in fields(hint) if f.init and f.default is not MISSING} if defaulted else ()
    )
    components[name] = {
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
        # Only input is closed to extra keys. Output may gain keys in a later release.
        **({"additionalProperties": False} if is_input else {}),
    }
    return {"$ref": f"#/components/schemas/{name}"}


def _option(option: Option) -> Json:
    kind = [_PLAIN[option.kind], "null"] if option.default is None else _PLAIN[option.kind]
    schema: Json = {"type": kind, "default": option.default}
    schema["description"] = in_english(option.label)
    if isinstance(option.values, range):
        return schema | {"minimum": option.values[0], "maximum": option.values[-1]}
    return schema | {"enum": list(option.values)}


def option_schemas(options: type[Options]) -> Json:
    return {name: _option(option) for name, option in options.declared().items()}
