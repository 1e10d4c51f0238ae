"""Reading untrusted JSON, with a sentence for whatever is wrong with it."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from games.engine.cards import Cards, read_card
from games.engine.errors import Refused, quoted
from games.engine.translation import alternatives, pgettext_lazy
from games.engine.translation import gettext_lazy as _

T = TypeVar("T")

Json = dict[str, Any]


LARGEST_INPUT = 256 * 1024
"""The most bytes in a request's body, a socket's message or a line for the referee."""
TOO_LARGE = _("That is too large: the limit is 256 KB.")
DEEPEST = 16
LARGEST_NUMBER = 10**18

_TOO_DEEP = _("That JSON is nested too deeply.")
_TOO_HUGE = _("That JSON holds a number with too many digits, or one that isn't finite.")


def read_json(text: str) -> object:
    """Parse JSON, refusing anything that could trouble later code or the database."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(
            _("That is not JSON: %(reason)s (column %(column)s)."),
            code="not_json",
            reason=error.msg,
            column=error.colno,
        ) from None
    except RecursionError:
        raise Refused(_TOO_DEEP, code="json_too_deep") from None
    except ValueError:
        raise Refused(_TOO_HUGE, code="number_too_large") from None
    _check(value, DEEPEST)
    return value


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise Refused(_("That JSON holds a NUL character."), code="nul_character")
        if not value.isascii() and any("\ud800" <= each <= "\udfff" for each in value):
            raise Refused(
                _("That JSON holds half of a surrogate pair, which isn't text."),
                code="lone_surrogate",
            )
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            raise Refused(_TOO_HUGE, code="number_too_large")
    elif isinstance(value, list | dict):
        if not depth:
            raise Refused(_TOO_DEEP, code="json_too_deep")
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(each, depth - 1)


def read_object(
    value: object, what: str, *, must: Collection[str] = (), may: Collection[str] = ()
) -> Json:
    """Check that the value is an object with every key in `must`, and no others outside `may`."""
    if not isinstance(value, dict):
        raise Refused(
            _("%(what)s must be a JSON object, not %(given)s."),
            code="not_an_object",
            what=what,
            given=quoted(value),
        )
    for key in value:
        if key not in must and key not in may:
            known = ", ".join([*must, *may]) or pgettext_lazy("known keys", "none")
            raise Refused(
                _("%(what)s can't have %(key)s. The known keys are: %(known)s."),
                code="unknown_key",
                what=what,
                key=quoted(key),
                known=known,
            )
    for key in must:
        if key not in value:
            raise Refused(
                _("%(what)s must have %(key)s."), code="missing_key", what=what, key=quoted(key)
            )
    return value


def read_list(value: object, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise Refused(
            _("%(what)s must be a list, not %(given)s."),
            code="not_a_list",
            what=what,
            given=quoted(value),
        )
    if length is not None and len(value) != length:
        raise Refused(
            _("%(what)s must have %(length)s entries, not %(given)s."),
            code="wrong_length",
            what=what,
            length=length,
            given=len(value),
        )
    return list(value)


def read_card_list(value: object, what: str, length: int | None = None) -> Cards:
    return tuple(map(read_card, read_list(value, what, length)))


def read_word(value: object, what: str, words: Mapping[str, T]) -> T:
    """Look a word up, whatever its letter case and the spaces around it."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in words:
        raise Refused(
            _("%(what)s must be %(words)s, not %(given)s."),
            code="unknown_word",
            what=what,
            words=alternatives(words),
            given=quoted(value),
        )
    return words[word]


@contextmanager
def located(where: str) -> Iterator[None]:
    """Prefix any refusal that is raised in the block with where in the record it arose."""
    try:
        yield
    except Refused as refusal:
        message = _("%(where)s: %(reason)s")
        raise Refused(message, code=refusal.code, where=where, reason=refusal.message) from None
