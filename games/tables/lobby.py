"""Opening a table and filling its seats. A match starts as soon as they are full."""

from dataclasses import asdict
from enum import Enum
from itertools import cycle

from games.engine.errors import Refused
from games.engine.options import Options
from games.engine.rules import Level
from games.models import Match, Player, Seat
from games.models.match import Status
from games.registry import Game
from games.tables.changes import changing, writing
from games.tables.errors import TableFull
from games.tables.table import Table

DEFAULT_CLOCK = 30
MIXED_LEVELS = (Level.EASY, Level.MEDIUM)


class Clock(Enum):
    DEFAULT = "default"
    """`DEFAULT_CLOCK` among people, and off when the only opponents are bots."""


def open_table(
    host: Player,
    game: Game,
    options: Options,
    *,
    seats: int | None = None,
    private: bool = False,
    clock: int | Clock | None = Clock.DEFAULT,
    bot_level: Level | None = None,
    against_bots: bool = False,
) -> Match:
    variant = game.rules.variant(options)
    seats = variant.seats[-1] if seats is None else seats
    if seats not in variant.seats:
        raise Refused(f"{variant.title} can't be played with {seats} seats.")
    with writing():
        match = Match.objects.create(
            game_key=game.key,
            option_values=asdict(options),
            seat_count=seats,
            private=private,
            clock=DEFAULT_CLOCK if isinstance(clock, Clock) else clock,
            clock_is_default=isinstance(clock, Clock),
            bot_level=bot_level or "",
        )
        with changing(match.pk) as table:
            _sit(table, host)
            if against_bots:
                _fill(table)
    return table.match


def join(match_id: str, player: Player) -> None:
    """Take a seat. Someone who already has one keeps it."""
    with changing(match_id) as table:
        if not table.find_seat(player):
            _sit(table, player)


def fill_with_bots(match_id: str, player: Player) -> None:
    with changing(match_id) as table:
        if table.seat_of(player).position != 0:
            raise Refused("Only the host can start the match.")
        if table.match.has_ended:
            raise Refused("This table has closed.")
        _fill(table)


def rematch(match_id: str, player: Player) -> Match:
    """The same settings and bots, from nothing. Everyone who asks comes to the same table."""
    with changing(match_id) as table:
        table.seat_of(player)
        if not table.match.has_ended:
            raise Refused("The match isn't over yet.")
        again = table.match.rematches.filter(status=Status.OPEN).first()
        again = (
            again
            or table.match.rematches.filter(status=Status.PLAYING, seats__player=player).first()
        )
        again = again or _copy(table)
        join(again.pk, player)
        table.match.version += 1  # So that those still at the old table see the offer.
    return again


def _copy(table: Table) -> Match:
    old = table.match
    match = Match.objects.create(
        rematch_of=old,
        game_key=old.game_key,
        option_values=old.option_values,
        seat_count=old.seat_count,
        private=old.private,
        clock=DEFAULT_CLOCK if old.clock_is_default else old.clock,
        clock_is_default=old.clock_is_default,
        bot_level=old.bot_level,
    )
    Seat.objects.bulk_create(
        Seat(match=match, position=seat.position, bot_level=seat.bot_level)
        for seat in table.seats
        if seat.is_bot
    )
    return match


def _sit(table: Table, player: Player) -> None:
    if not table.match.is_open:
        raise TableFull(
            "This table has closed." if table.match.has_ended else "This table is full."
        )
    position = len(table.people)
    table.seats.insert(position, table.match.seats.create(position=position, player=player))


def _fill(table: Table) -> None:
    match = table.match
    levels = cycle([match.bot_level] if match.bot_level else MIXED_LEVELS)
    for position in sorted(set(range(match.seat_count)) - {seat.position for seat in table.seats}):
        table.seats.insert(position, match.seats.create(position=position, bot_level=next(levels)))
