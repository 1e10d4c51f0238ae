"""Opening a table and filling its seats. A match starts as soon as they are full."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from enum import Enum

from games.engine.errors import Refused, quoted
from games.engine.names import name_key
from games.engine.options import Options
from games.engine.rules import Level, Variant
from games.models import Match, Player, Seat
from games.models.match import Status
from games.models.seat import LONGEST_VALUE
from games.registry import Game
from games.tables import dealing
from games.tables.changes import changing
from games.tables.errors import NotAllowed
from games.tables.presence import stand_up
from games.tables.seating import seat_bots, seat_player
from games.tables.table import Table
from games.transactions import writing

DEFAULT_CLOCK = 30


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
    casual: bool = False,
    clock: int | Clock | None = Clock.DEFAULT,
    bot_level: Level | None = None,
    bots: int = 0,
    allows_bot_accounts: bool = False,
    checkable: bool = False,
    will_add_value: bool = False,
) -> Match:
    """Without `seats`, a table with bots is just large enough for them and the host.

    `checkable` is asked only of a game that keeps secrets, which its seed would give away.
    """
    variant = game.rules.variant(options)
    if seats is None:
        seats = max(bots + 1, variant.seats[0]) if bots else variant.default_seats
    _check_seats(variant, seats)
    if not 0 <= bots < seats:
        raise Refused(f"A table of {seats} has room for up to {seats - 1} bots, not {bots}.")
    with writing():
        match = Match.objects.create(
            game_key=game.key,
            variant_key=variant.key,
            option_values=asdict(options),
            seat_count=seats,
            private=private,
            casual=casual,
            allows_bot_accounts=allows_bot_accounts or host.is_bot,
            clock=DEFAULT_CLOCK if isinstance(clock, Clock) else clock,
            clock_is_default=isinstance(clock, Clock),
            bot_level=bot_level or "",
            seed=dealing.new_seed(),
            checkable=game.deals_cards and (checkable or not game.rules.keeps_secrets),
        )
        with changing(match.pk) as table:
            seat_player(table, host, will_add_value)
            seat_bots(table, first=seats - bots)
    return table.match


def join(match_id: str, player: Player, will_add_value: bool = False) -> None:
    """Take a seat. Someone who already has one keeps it."""
    with changing(match_id) as table:
        if not table.find_seat(player):
            seat_player(table, player, will_add_value)


def add_value(match_id: str, player: Player, value: str, seen_hash: str) -> None:
    """Add a value to the shuffles. Quoting the hash shows that the seed was fixed before it."""
    if not re.fullmatch(f"[0-9A-Za-z]{{1,{LONGEST_VALUE}}}", value):
        raise Refused(f"A value is 1 to {LONGEST_VALUE} letters and digits.")
    with changing(match_id) as table:
        seat, match = table.seat_of(player), table.match
        if not match.checkable:
            raise Refused("The deals at this table can't be checked, so it takes no value.")
        if seen_hash != match.seed_hash:
            raise Refused("That isn't this table's hash.")
        if seat.own_value != value and (seat.own_value or match.round_count or match.has_ended):
            raise Refused("A value can be added only once, and only before the first deal.")
        seat.own_value, seat.owes_value = value, False


def remove(match_id: str, host: Player, name: str) -> None:
    """Send someone away from the waiting room, for good."""
    with changing(match_id) as table:
        _check_host(table, host)
        if not table.match.is_open:
            raise Refused("The match has started, so nobody can be removed.")
        guests = {name_key(seat.name): seat for seat in table.people[1:]}
        seat = guests.get(name_key(name))
        if not seat or not seat.player:
            raise Refused(f"No guest at this table is called {quoted(name)}.")
        table.match.removed.add(seat.player)
        stand_up(table, seat)


def fill_with_bots(
    match_id: str, player: Player, levels: Mapping[int, Level] | None = None
) -> None:
    """`levels` are by position. The table's own choice goes for the seats that they leave out."""
    with changing(match_id) as table:
        _check_host(table, player)
        seat_bots(table, chosen=levels)


def start_short(match_id: str, player: Player) -> None:
    """Start with those who are seated, by taking the free seats away."""
    with changing(match_id) as table:
        _check_host(table, player)
        _check_seats(table.match.variant, len(table.seats))
        table.match.seat_count = len(table.seats)
        for position, seat in enumerate(table.seats):
            seat.position = position


def rematch(match_id: str, player: Player, will_add_value: bool = False) -> Match:
    """The same settings and bots, from nothing. Everyone who asks comes to the same table."""
    with changing(match_id) as table:
        table.seat_of(player)
        if not table.match.has_ended:
            raise Refused("The match isn't over yet.")
        rematches = table.match.rematches
        again = (
            rematches.filter(status=Status.OPEN).first()
            or rematches.filter(status=Status.PLAYING, seats__player=player).first()
            or _copy(table)
        )
        join(again.pk, player, will_add_value)
        table.match.version += 1  # A page that was away must not take itself for current.
    return again


def _check_seats(variant: Variant, seats: int) -> None:
    if seats not in variant.seats:
        allowed = " to ".join(map(str, sorted({variant.seats[0], variant.seats[-1]})))
        raise Refused(f"{variant.title} is for {allowed} players, not {seats}.")


def _check_host(table: Table, player: Player) -> None:
    if table.seat_of(player).position != 0:
        raise NotAllowed("Only the host can do that.")
    if table.match.has_ended:
        raise Refused("This table has closed.")


def _copy(table: Table) -> Match:
    old = table.match
    match = Match.objects.create(
        rematch_of=old,
        game_key=old.game_key,
        variant_key=old.variant_key,
        option_values=old.option_values,
        seat_count=old.seat_count,
        private=old.private,
        casual=old.casual,
        allows_bot_accounts=old.allows_bot_accounts,
        clock=DEFAULT_CLOCK if old.clock_is_default else old.clock,
        clock_is_default=old.clock_is_default,
        bot_level=old.bot_level,
        seed=dealing.new_seed(),
        checkable=old.checkable,
    )
    Seat.objects.bulk_create(
        Seat(match=match, position=seat.position, bot_level=seat.bot_level, bot_name=seat.bot_name)
        for seat in table.seats
        if seat.is_built_in
    )
    return match
