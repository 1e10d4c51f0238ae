"""History as a CSV file that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from io import StringIO

from django.utils import translation

from games.models import Match, Seat

COLUMNS = [
    *("finished (UTC)", "game", "variant", "status", "rated", "players"),
    *("result", "place", "score", "rating change", "address"),
]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")


@translation.override("en")  # Programs read its words, so they are the same for everyone.
def write_history(matches: Iterable[Match], origin: str) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_inert, _row(match, origin)) for match in matches)
    return text.getvalue().encode("utf-8-sig")


def _row(match: Match, origin: str) -> list[object]:
    seats = match.seats.all()
    position = getattr(match, "own_position", None)
    own = next((seat for seat in seats if seat.position == position), Seat(match=match))
    return [
        f"{match.finished_at:%Y-%m-%d %H:%M:%S}",
        match.game.title,
        match.variant.title,
        match.status,
        "yes" if match.is_rated else "no",
        "; ".join(str(seat) if seat.score is None else f"{seat}: {seat.score}" for seat in seats),
        own.counted_outcome,
        own.counted_place,
        own.score,
        own.rating_change,
        origin + match.get_absolute_url(),
    ]


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Numbers stay numbers."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
