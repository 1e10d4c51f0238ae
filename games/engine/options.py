"""A game's options, declared once for the rules, the referee and the lobby's form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar

from games.engine.errors import Refused, quoted
from games.engine.reading import read_object
from games.engine.translation import alternatives
from games.engine.translation import gettext_lazy as _

T = TypeVar("T", bool, int, str)

YES_OR_NO = {True: _("Yes"), False: _("No")}


@dataclass(frozen=True)
class Option:
    label: str
    default: bool | int | str | None
    """None for a number that may be left unset."""
    values: range | Mapping[Any, str]

    @property
    def kind(self) -> type:
        return int if self.default is None else type(self.default)

    def allows(self, value: object) -> bool:
        if value is None:
            return self.default is None
        # The type must match exactly, because in Python True == 1 and 2.0 == 2.
        return type(value) is self.kind and value in self.values

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return _("a whole number from %(least)s to %(most)s") % {
                "least": self.values[0],
                "most": self.values[-1],
            }
        return alternatives(str(value).lower() for value in self.values)

    def describe(self, value: object) -> str:
        return str(value) if isinstance(self.values, range) else self.values[value]


def option(label: str, default: T, values: range | Mapping[Any, str] = YES_OR_NO) -> T:
    """Declare a field of an `Options` class: a range of numbers, or values with their labels."""
    return field(default=default, metadata={Option: Option(label, default, values)})


def optional_number(label: str, values: range) -> int | None:
    """Declare a field of an `Options` class that is None unless a number is given."""
    return field(default=None, metadata={Option: Option(label, None, values)})


@dataclass(frozen=True)
class Options:
    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            value = getattr(self, name)
            if not declared.allows(value):
                raise Refused(
                    _("The option %(option)s must be %(allowed)s, not %(given)s."),
                    code="invalid_option",
                    option=name,
                    allowed=declared.allowed,
                    given=quoted(value),
                )

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata[Option] for each in fields(cls)}

    @classmethod
    def read(cls, given: object) -> Self:
        """Options from JSON. Missing ones take their defaults, and unknown ones are refused."""
        values = read_object({} if given is None else given, _("The options"), may=cls.declared())
        return cls(
            **{
                name: value.strip().lower() if isinstance(value, str) else value
                for name, value in values.items()
            }
        )
