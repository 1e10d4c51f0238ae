"""Refusals. Each has a whole sentence for the player, and a stable code for programs."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.translation import gettext_lazy as _
from games.engine.translation import in_english

LONGEST_QUOTE = 40


class Refused(ValueError):
    """The request was understood and turned down, and nothing changed.

        raise Refused(_("You don't hold %(card)s."), code="card_not_held", card=card.definite_name)

    `str(refusal)` is always English. Show a player `refusal.message`, which is translated.
    """

    code = "refused"
    """It names the cause, and stays the same in every language and release."""

    def __init__(self, message: str = "", /, *, code: str = "", **params: object) -> None:
        self.message = message % params if params else message
        self.code, self.params = code or self.code, params
        super().__init__(in_english(self.message))


class IllegalMove(Refused):
    """The rules don't allow this move now."""

    code = "illegal_move"


class BadTerm(Refused):
    """A refusal of one field among several that were submitted together, as on a form."""

    field = ""
    """The name of that field in the API."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turns a refusal into a `BadTerm` about this field."""
    try:
        yield
    except Refused as refusal:
        blamed = BadTerm(refusal.message, code=refusal.code)
        blamed.field = field
        raise blamed from None


def quoted(value: object) -> str:
    """Someone's input, shortened and made printable so that a refusal can quote it."""
    if value is None:
        return _("nothing")
    if isinstance(value, list | dict):
        return _("a list") if isinstance(value, list) else _("an object")
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
