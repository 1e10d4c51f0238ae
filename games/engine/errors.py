"""Refusals. Each carries a whole sentence that can be shown to a player as it is."""

LONGEST_QUOTE = 40


class Refused(ValueError):
    """The request was understood and turned down, and nothing changed."""


class IllegalMove(Refused):
    """The rules don't allow this move now."""


def quoted(value: object) -> str:
    """Someone's input, short and printable, for use inside a refusal."""
    if value is None:
        return "nothing"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
