"""Stored Hold'em matches as files of hand histories."""

from collections.abc import Iterable, Iterator

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from games.models import Match, Player
from games.poker import phh, pokerstars
from games.poker.hand_records import HandRecord, Tournament, tracker_id
from games.poker.rules import RULES
from games.poker.state import STARTING_STACK, Hand
from games.records.bulk import read_matches
from games.records.visibility import own_position
from games.shortcuts import download

ONLY_HOLDEM = _("Only Hold'em has hand histories. The replay shows the hands of other games.")
FORMATS = {
    "phhs": (phh.write_records, "application/toml"),
    "txt": (pokerstars.write_records, "text/plain"),
}


def hand_records(
    matches: Iterable[Match], viewer: Player | None
) -> Iterator[tuple[Match, HandRecord]]:
    """Yield the finished hands in order, as this viewer saw them.

    Each record assumes that its match is the whole table. For a room, whose table outlasts its
    matches, the caller replaces `seats`, `seat_count`, `number`, `table_id` and `tournament`.
    """
    for match, seats, rounds in read_matches(matches):
        own = own_position(seats, viewer)
        ids = [tracker_id(row.started_at, row.pk) for row, _hand in rounds]
        for id_, (row, hand) in zip(ids, rounds, strict=True):
            if hand.is_done:
                record = HandRecord(
                    view=RULES.view(hand, own),
                    names=tuple(seat.name for seat in seats),
                    seats=tuple(seat.position + 1 for seat in seats),
                    seat_count=match.seat_count,
                    number=row.number,
                    id=id_,
                    started_at=row.started_at,
                    table_id=ids[0],
                    tournament=_as_tournament(hand),
                )
                yield match, record


def download_hands(records: Iterable[HandRecord], stem: str, suffix: str) -> HttpResponse:
    write, content_type = FORMATS[suffix]
    return download(write(records).encode(), f"{stem}.{suffix}", content_type)


def _as_tournament(hand: Hand) -> Tournament | None:
    """To a tracker, a match whose blinds rise is a tournament at one table."""
    every = hand.options.blinds_double_every
    if not every or hand.opened.is_last:
        return None
    return Tournament(buy_in=STARTING_STACK, level=(hand.number - 1) // every + 1)
