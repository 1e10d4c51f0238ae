"""Chips, blinds and lists of levels, as people type them. `blinds.py` says which are allowed."""

import re
from collections.abc import Iterator

from django.utils.formats import get_format

from games.engine.errors import Refused, quoted
from games.engine.translation import gettext_lazy as _
from games.engine.typed_text import typed_lines
from games.poker.typed_chips import read_chips

_NUMBERING = re.compile(r"^(?:(?:level|nivel|stufe) ?\d+ ?[:.)-]?|\d+[.):]|[-*•]) ", re.IGNORECASE)
_ANTE = re.compile(r",? ?\(?\bante:? ?([^\s)]+)\)?| ?\((\d[^()]*)\)", re.IGNORECASE)
_SLASH = re.compile(r" ?/ ?|(?<=[\dkK]) ?[-\N{EN DASH}\\] ?(?=\d)")
_BREAK = re.compile(r"([,; ]+)")


def typed_amount(text: str) -> int:
    """Such as "2000", "2,000" or "2k"."""
    if (chips := _number(text)) is None:
        message = _("Give a whole number of chips, such as 500 or 2,000, and not %(given)s.")
        raise Refused(message, code="invalid_chips", given=quoted(text))
    return chips


def typed_blinds(text: str) -> list[int]:
    """The small blind, the big blind, and perhaps an ante."""
    levels = typed_levels(text)
    if len(levels) != 1:
        raise Refused(_("Give one pair of blinds, such as 10/20."), code="invalid_blinds")
    return levels[0]


def typed_levels(text: str) -> list[list[int]]:
    """Read a list of levels, separated by line breaks, commas, semicolons or spaces."""
    return [_level(each) for line in typed_lines(text) for each in _split(_plain(line))]


def _plain(line: str) -> str:
    """Rewrite a line with a slash between each level's numbers, however they were typed."""
    line = _ANTE.sub(lambda found: f"/{found[1] or found[2]}", _NUMBERING.sub("", line))
    return _SLASH.sub("/", line).strip(",;. ")


def _split(line: str) -> Iterator[str]:
    level, *rest = _BREAK.split(line)
    for gap, piece in zip(rest[::2], rest[1::2], strict=True):
        if _is_within_number(level, gap, piece):
            level += gap + piece
        else:
            yield level
            level = piece
    if level:
        yield level


def _is_within_number(before: str, gap: str, after: str) -> bool:
    """Whether a gap is a thousands separator, as in "500/1,500/100" but not in
    "100/200,200/400"."""
    numbers = before.split("/")
    group, slash, _rest = after.partition("/")
    if len(gap) > 1 or not _is_number(numbers[-1] + gap + group):
        return False
    if not slash or group.startswith("0") or len(numbers) == 1:
        return True
    return len(numbers) == 2 and (_number(numbers[1]) or 0) < (_number(numbers[0]) or 0)


def _level(text: str) -> list[int]:
    numbers = [_number(each) for each in text.split("/")]
    if len(numbers) not in (2, 3) or None in numbers:
        raise Refused(
            _(
                "Blinds are whole numbers with a slash between them, such as 10/20, or 25/50/5 "
                "with an ante. %(given)s isn't like that."
            ),
            code="invalid_blinds",
            given=quoted(text),
        )
    return [number for number in numbers if number is not None]


def _is_number(text: str) -> bool:
    try:
        return _number(text) is not None
    except Refused:  # It is ambiguous, like "20,15" in "10/20,15/30".
        return False


def _number(text: str) -> int | None:
    """Any language may write 1,500 as "1.5k". "1.500k" needs a point as the decimal mark."""
    mark = re.escape(get_format("DECIMAL_SEPARATOR"))
    thousands = rf"(\d{{1,6}})(?:{mark}(\d{{1,3}})|\.(\d{{1,2}}))? ?k"
    if found := re.fullmatch(thousands, text.strip(), re.IGNORECASE):
        return int(found[1] + (found[2] or found[3] or "").ljust(3, "0"))
    return read_chips(text)
