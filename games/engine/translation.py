"""Marking text for translation in code that has to work without Django.

The functions are named after Django's, and are used in the same way:

    from games.engine.translation import gettext_lazy as _

    title = _("Hand %(number)s") % {"number": 3}

They return a `Text`, which is an ordinary English `str` to a program that compares, stores or
dumps it. As with Django's lazy strings, `str(text)` gives it in the reader's language, and so does
a template or an f-string.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, Protocol, Self, overload


class Translator(Protocol):
    """Translates into the current reader's language. The site installs one when it starts."""

    def gettext(self, message: str, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...

    def intcomma(self, number: int, /) -> str: ...

    def floatformat(self, number: float, places: int, /) -> str: ...


_translator: Translator | None = None


def install(translator: Translator) -> None:
    global _translator
    _translator = translator


class Text(str):
    """English text that can also translate itself into the reader's language."""

    _method: str
    _args: tuple[Any, ...]
    params: Mapping[str, object]
    """The values of its placeholders, which may be `Text` themselves."""

    def __new__(
        cls, english: str, method: str, args: tuple[Any, ...], params: Mapping[str, object]
    ) -> Self:
        text = super().__new__(cls, english)
        text._method, text._args, text.params = method, args, params
        return text

    def __getnewargs__(self) -> tuple[Any, ...]:
        return in_english(self), self._method, self._args, self.params

    def __mod__(self, params: Any) -> "Text":
        """Fills named placeholders, such as `%(name)s`."""
        english = str.__mod__(self, {name: in_english(value) for name, value in params.items()})
        return Text(english, self._method, self._args, params)

    def __str__(self) -> str:
        if _translator is None:
            return str.__str__(self)
        translated: str = getattr(_translator, self._method)(*self._args)
        return translated % self.params if self.params else translated


@overload
def in_english(value: str) -> str: ...
@overload
def in_english(value: object) -> object: ...
def in_english(value: object) -> object:
    """A `Text` as a plain English `str`. Any other value is returned as it is."""
    return str.__str__(value) if isinstance(value, Text) else value


def gettext_lazy(message: str) -> Text:
    return Text(message, "gettext", (message,), {})


def pgettext_lazy(context: str, message: str) -> Text:
    return Text(message, "pgettext", (context, message), {})


def ngettext_lazy(singular: str, plural: str, number: int) -> Text:
    return Text(singular if number == 1 else plural, "ngettext", (singular, plural, number), {})


def intcomma(number: int) -> Text:
    """A whole number with its thousands marked as the reader's language marks them."""
    return Text(f"{number:,}", "intcomma", (number,), {})


def decimal(number: float) -> Text:
    """A number to one decimal place, with the reader's decimal mark."""
    return Text(f"{number:.1f}", "floatformat", (round(number, 1), 1), {})


def typed_words(text: Text) -> list[str]:
    """Of a message that lists what a reader may type, in their language and in small letters."""
    return str(text).lower().split()


def listed(items: Iterable[str]) -> str:
    """As in "Ann, Bob and Cy"."""
    return _joined(items, gettext_lazy("%(others)s and %(last)s"))


def either(items: Iterable[str]) -> str:
    """As in "rock, paper or scissors"."""
    return _joined(items, gettext_lazy("%(others)s or %(last)s"))


def alternatives(items: Iterable[str]) -> str:
    """As in "rock or paper or scissors", for words that are to be typed exactly."""
    first, *others = items
    return reduce(lambda before, item: either([before, item]), others, first)


def _joined(items: Iterable[str], ending: Text) -> str:
    match list(items):
        case []:
            return ""
        case [only]:
            return only
        case [others, *middle, last]:
            for item in middle:
                others = gettext_lazy("%(others)s, %(next)s") % {"others": others, "next": item}
    return ending % {"others": others, "last": last}
