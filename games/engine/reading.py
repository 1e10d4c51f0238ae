"""Reading untrusted JSON, with a sentence for whatever is wrong with it."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from games.engine.cards import Cards, read_card
from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _

T = TypeVar("T")

Json = dict[str, Any]


LARGEST_INPUT = 256 * 1024
"""Bytes in a request's body, a socket's message or a referee's line."""
TOO_LARGE = "That is too large: the limit is 256 KB."
DEEPEST = 16
LARGEST_NUMBER = 10**18

_TOO_DEEP = "That JSON is nested too deeply."
_TOO_HUGE = "That JSON holds a number with too many digits, or one that isn't finite."


def read_json(text: str) -> object:
    """JSON that holds nothing which could trouble the code, or the database, behind it."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(f"That is not JSON: {error.msg} (column {error.colno}).") from None
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except ValueError:
        raise Refused(_TOO_HUGE) from None
    _check(value, DEEPEST)
    return value


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise Refused("That JSON holds a NUL character.")
        if not value.isascii() and any("\ud800" <= each <= "\udfff" for each in value):
            raise Refused("That JSON holds half of a surrogate pair, which isn't text.")
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            raise Refused(_TOO_HUGE)
    elif isinstance(value, list | dict):
        if not depth:
            raise Refused(_TOO_DEEP)
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(each, depth - 1)


def read_object(
    value: object, what: str, *, must: Collection[str] = (), may: Collection[str] = ()
) -> Json:
    """An object with all the keys that it must have, and no others than those that it may."""
    if not isinstance(value, dict):
        raise Refused(f"{what} must be a JSON object, not {quoted(value)}.")
    for key in value:
        if key not in must and key not in may:
            known = ", ".join([*must, *may]) or "none"
            raise Refused(f"{what} can't have {quoted(key)}. The known keys are: {known}.")
    for key in must:
        if key not in value:
            raise Refused(f"{what} must have {quoted(key)}.")
    return value


def read_list(value: object, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Refused(f"{what} must be a list, not {quoted(value)}.")
    if length is not None and len(value) != length:
        raise Refused(f"{what} must have {length} entries, not {len(value)}.")
    return list(value)


def read_card_list(value: object, what: str, length: int | None = None) -> Cards:
    return tuple(map(read_card, read_list(value, what, length)))


def read_word(value: object, what: str, words: Mapping[str, T]) -> T:
    """Look a word up, whatever its letter case and the spaces around it."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in words:
        raise Refused(f"{what} must be {' or '.join(words)}, not {quoted(value)}.")
    return words[word]


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where in a record a refusal arose."""
    try:
        yield
    except Refused as refusal:
        message = _("%(where)s: %(reason)s")
        raise Refused(message, code=refusal.code, where=where, reason=refusal.message) from None
