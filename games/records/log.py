"""Every fact of a match in words, with when each move was made and by whom."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.cards import write_cards
from games.models import FactRow, Match, MoveRow, Round
from games.models.facts import Maker

MAKERS = {
    Maker.PLAYER.value: gettext_noop("player"),
    Maker.STAND_IN.value: gettext_noop("stand-in"),
    Maker.CLOCK.value: gettext_noop("clock"),
}


@dataclass(frozen=True)
class Line:
    sequence: int
    kind: str
    seat: str
    details: str | None
    """None when they are secret."""
    made_at: datetime | None
    made_by: str


def match_log(match: Match, numbers: list[int], with_secrets: bool) -> dict[Round, list[Line]]:
    rounds = {each.pk: each for each in match.rounds.filter(number__in=numbers).order_by("number")}
    seats = {seat.pk: seat for seat in match.seats.select_related("player")}
    log: dict[Round, list[Line]] = {each: [] for each in rounds.values()}
    for table in match.game.fact_tables:
        for row in table.objects.filter(round__in=rounds):
            seat = seats.get(getattr(row, "seat_id", 0))
            made_by = _(MAKERS[row.made_by]) if isinstance(row, MoveRow) else ""
            line = Line(
                sequence=row.sequence,
                kind=str(table._meta.verbose_name),
                seat=seat.name if seat else "",
                details=_details(row) if with_secrets or table.is_public else None,
                made_at=row.made_at if isinstance(row, MoveRow) else None,
                made_by=_("bot") if made_by and seat and seat.is_built_in else made_by,
            )
            log[rounds[row.round_id]].append(line)
    return {each: sorted(lines, key=lambda line: line.sequence) for each, lines in log.items()}


def _details(row: FactRow) -> str:
    names = [each.name for each in fields(row.fact) if each.name != "seat"]
    return "; ".join(f"{name.replace('_', ' ')}: {_text(getattr(row, name))}" for name in names)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return (
        _("none")
        if value in ((), None)
        else write_cards(value)
        if type(value) is tuple
        else str(value)
    )
