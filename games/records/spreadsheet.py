"""Writes CSV files that are safe to open in a spreadsheet, including the download of history."""

import csv
from collections.abc import Iterable
from datetime import datetime
from io import StringIO
from typing import NamedTuple, Protocol

from django.utils import translation

from games.models import Match, Seat

COLUMNS = [
    *("finished (UTC)", "game", "variant", "status", "rated", "players"),
    *("result", "place", "score", "rating change", "address"),
]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class Cells(NamedTuple):
    """A row of history. From `result` on, it is about the player whose history it is."""

    finished_at: datetime | None
    path: str
    game: str
    variant: str
    status: str
    is_rated: bool
    scores: Iterable[tuple[object, int | None]]
    """Each player, with their score."""
    result: str = ""
    place: int | None = None
    score: int | None = None
    rating_change: int | None = None


class HasCells(Protocol):
    def cells(self) -> Cells: ...


@translation.override("en")  # Programs read these files, so their words are always in English.
def write_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """The file starts with a byte-order mark, without which Excel misreads accented letters."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_history(matches: Iterable[Match | HasCells], origin: str) -> bytes:
    rows = (_cells(each) if isinstance(each, Match) else each.cells() for each in matches)
    return write_csv(COLUMNS, (_row(cells, origin) for cells in rows))


def _cells(match: Match) -> Cells:
    seats = match.seats.all()
    position = getattr(match, "own_position", None)
    own = next((seat for seat in seats if seat.position == position), Seat(match=match))
    return Cells(
        finished_at=match.finished_at,
        path=match.get_absolute_url(),
        game=match.game.title,
        variant=match.variant.title,
        status=match.status,
        is_rated=match.is_rated,
        scores=[(seat, seat.score) for seat in seats],
        result=own.counted_outcome,
        place=own.counted_place,
        score=own.score,
        rating_change=own.rating_change,
    )


def _row(cells: Cells, origin: str) -> list[object]:
    return [
        f"{cells.finished_at:%Y-%m-%d %H:%M:%S}",
        cells.game,
        cells.variant,
        cells.status,
        "yes" if cells.is_rated else "no",
        "; ".join(str(who) if score is None else f"{who}: {score}" for who, score in cells.scores),
        cells.result,
        cells.place,
        cells.score,
        cells.rating_change,
        origin + cells.path,
    ]


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Numbers stay numbers."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
