"""Builds a move from JSON, by the type hints of the game's move dataclasses.

It checks only the shape. Whether the move is legal is for the rules to say.
"""

from collections.abc import Collection, Iterable
from dataclasses import MISSING, Field, fields
from enum import EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from games.api.shapes import encode, members
from games.engine.cards import Card, read_card
from games.engine.errors import Refused, quoted
from games.engine.reading import Json, read_object, read_word
from games.engine.rules import RULES_REFUSE_FRACTIONS
from games.engine.translation import either
from games.engine.translation import gettext_lazy as _


class _Key:
    """One field of a move's dataclass, and so one key of its JSON."""

    def __init__(self, kind: type, field: Field[Any]) -> None:
        self.name, self.is_argument = field.name, field.init
        hint = members(kind)[field.name]
        choices = get_args(hint) if get_origin(hint) in (UnionType, Union) else (hint,)
        hint = next(each for each in choices if each is not NoneType)
        self.is_list = get_origin(hint) is tuple
        self.item = get_args(hint)[0] if self.is_list else hint
        self.words = _words(self.item)
        annotated = get_type_hints(kind, include_extras=True)[field.name]
        self.takes_fractions = RULES_REFUSE_FRACTIONS in get_args(annotated)

        has_default = field.init and (field.default, field.default_factory) != (MISSING, MISSING)
        self.is_required = not (has_default or self.is_list or NoneType in choices)
        self.when_absent = {} if has_default else {self.name: () if self.is_list else None}

    def check_type(self, value: Any) -> None:
        is_number = self.item is int
        types = {int, float} if is_number else {str, *map(type, map(encode, self.words.values()))}
        if self.is_list:
            fits = type(value) is list and {*map(type, value)} <= types
            expected = _("a list of numbers") if is_number else _("a list of strings")
        else:
            fits, expected = type(value) in types, _("a number") if is_number else _("a string")
        if not fits:
            raise self._wrong_type(expected, value)

    def read(self, value: Any) -> Any:
        self.check_type(value)
        return tuple(map(self._read_item, value)) if self.is_list else self._read_item(value)

    def read_word(self, value: object, words: dict[str, Any]) -> Any:
        return read_word(str(value), _("The %(key)s") % {"key": self.name}, words)

    def _read_item(self, value: Any) -> Any:
        if self.item is Card:
            return read_card(value)
        if self.words:
            return self.read_word(value, self.words)
        if self.item is not int:
            return self.item(value.strip())
        if value == int(value):
            return int(value)
        if self.takes_fractions:
            return value
        raise self._wrong_type(_("a whole number"), value)

    def _wrong_type(self, expected: str, value: object) -> Refused:
        return Refused(
            _("A move's %(key)s must be %(type)s, not %(given)s."),
            code="wrong_type",
            key=self.name,
            type=expected,
            given=quoted(value),
        )


def _words(hint: Any) -> dict[str, Any]:
    """Maps each spelling to its value, for a literal, an enum or `bool`. Otherwise it is empty."""
    values: Iterable[Any] = ()
    if get_origin(hint) is Literal:
        values = get_args(hint)
    elif isinstance(hint, EnumType):
        values = hint
    elif hint is bool:
        values = (True, False)
    return {str(encode(value)).lower(): value for value in values}


class MoveReader:
    def __init__(self, move_types: Iterable[type]) -> None:
        self._keys = {
            kind: {field.name: _Key(kind, field) for field in fields(kind)} for kind in move_types
        }
        self._names = dict.fromkeys(name for keys in self._keys.values() for name in keys)

    def read(self, sent: object) -> object:
        """A key that is null or an empty list counts as left out."""
        known = read_object(sent, _("A move"), may=self._names)
        given = {name: value for name, value in known.items() if value not in (None, [])}
        kind = self._with_keys(self._with_words(given), given)
        arguments: Json = {}
        for name, key in self._keys[kind].items():
            if key.is_argument:
                arguments |= {name: key.read(given[name])} if name in given else key.when_absent
        return kind(**arguments)

    def _with_words(self, given: Json) -> list[type]:
        """Narrow down the move's possible types by its fixed words, such as poker's `action`."""
        kinds = list(self._keys)
        for name, value in given.items():
            keys = {kind: self._keys[kind][name] for kind in kinds if name in self._keys[kind]}
            if keys and all(key.words and not key.is_list for key in keys.values()):
                first, *_others = keys.values()
                first.check_type(value)
                words = {word: word for key in keys.values() for word in key.words}
                word = first.read_word(value, words)
                kinds = [kind for kind in kinds if kind not in keys or word in keys[kind].words]
        return kinds

    def _with_keys(self, kinds: list[type], given: Collection[str]) -> type:
        """The first of these types that has all the given keys, and needs no other."""
        missing, extra = [], []
        for kind in kinds:
            keys = self._keys[kind]
            if lacks := [name for name in keys if keys[name].is_required and name not in given]:
                missing.append(lacks[0])
            elif others := [name for name in given if name not in keys]:
                extra.append(others[0])
            else:
                return kind
        if extra:
            raise Refused(_("This move takes no %(key)s."), code="unexpected_key", key=extra[0])
        wanted = either(map(quoted, dict.fromkeys(missing)))
        raise Refused(_("A move must have %(key)s."), code="missing_key", key=wanted)


@cache
def reader_for(move_types: tuple[type, ...]) -> MoveReader:
    return MoveReader(move_types)
