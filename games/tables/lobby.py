"""Opening a table and filling its seats. A match starts as soon as they are full."""

import re
from collections.abc import Mapping, Sequence

from games.engine.errors import Refused, quoted
from games.engine.options import Options
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.models import Match, Player
from games.models.seat import LONGEST_VALUE
from games.models.sources import Source
from games.registry import Game
from games.tables.changes import changing
from games.tables.create import Bot, Clock, MatchSpec, Person, create_match
from games.tables.errors import NotAllowed, TableFull
from games.tables.invitations import find_invitees, reserve_seat
from games.tables.presence import drop_lapsed_seats, mark_seen, stand_up
from games.tables.seating import check_seat_count, seat_bots, seat_player
from games.tables.table import Table

NO_SEAT_TO_RESERVE = _("The table has too few free seats to invite so many.")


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
    invite: Sequence[str] = (),
) -> Match:
    """A table from the lobby, or with names to `invite`, a challenge.

    Without `seats`, a table with bots or invitations is just large enough for them and the host.
    """
    allows_bot_accounts |= host.is_bot
    invited = find_invitees(host, invite, allows_bot_accounts)
    variant = game.rules.variant(options)
    needed = 1 + bots + len(invited)
    if seats is None:
        seats = max(needed, variant.seats[0]) if needed > 1 else variant.default_seats
    check_seat_count(variant, seats)
    if not 0 <= bots < seats:
        message = _("A table of %(seats)s has room for up to %(most)s bots, not %(bots)s.")
        raise Refused(message, code="bot_count", seats=seats, most=seats - 1, bots=bots)
    if needed > seats:
        raise Refused(NO_SEAT_TO_RESERVE, code="too_many_invited")
    spec = MatchSpec(
        game=game,
        options=options,
        source=Source.CHALLENGE if invited else Source.LOBBY,
        reserved=tuple(invited),
        private=private,
        casual=casual,
        clock=clock,
        bot_level=bot_level,
        allows_bot_accounts=allows_bot_accounts,
        checkable=checkable,
    )
    free = seats - bots - 1
    return create_match(spec, [Person(host, will_add_value), *[None] * free, *[Bot()] * bots])


def join(match_id: str, player: Player, will_add_value: bool = False) -> None:
    """Take a seat. Someone who already has one keeps it."""
    with changing(match_id) as table:
        mark_seen(table, player)
        drop_lapsed_seats(table)
        if not table.find_seat(player):
            seat_player(table, player, will_add_value)


def invite(match_id: str, host: Player, name: str) -> None:
    """Reserve a free seat for someone.

    Anyone who has one, or has declined one, isn't asked again.
    """
    with changing(match_id) as table:
        _check_host(table, host)
        match = table.match
        [player] = find_invitees(host, [name], match.allows_bot_accounts)
        if table.find_seat(player) or match.reservations.held().filter(player=player).exists():
            return
        if match.reservations.filter(player=player).exists() or match.removed.contains(player):
            message = _("%(name)s has declined this table, or was removed from it.")
            raise Refused(message, code="already_asked", name=player.name)
        if len(table.seats) + match.reservations.held().count() >= match.seat_count:
            raise TableFull(NO_SEAT_TO_RESERVE, code="too_many_invited")
        reserve_seat(match, player, host)
        table.mark_changed()


def decline(match_id: str, player: Player) -> None:
    """Give up a reserved seat, so that anyone may take it."""
    with changing(match_id) as table:
        reservation = table.match.reservations.filter(player=player)
        if not table.match.is_open or not reservation.update(is_declined=True):
            raise Refused(_("No seat is reserved for you at this table."), code="not_reserved")
        table.mark_changed()


def free_seats(match_id: str, host: Player) -> None:
    """End every reservation, so that anyone with the link may sit down."""
    with changing(match_id) as table:
        _check_host(table, host)
        table.match.reservations.held().delete()
        table.mark_changed()


def add_value(match_id: str, player: Player, value: str, seen_hash: str) -> None:
    """Add a value to the shuffles. Quoting the hash shows that the seed was fixed before it."""
    if not re.fullmatch(f"[0-9A-Za-z]{{1,{LONGEST_VALUE}}}", value):
        message = _("A value is 1 to %(most)s letters and digits.")
        raise Refused(message, code="bad_value", most=LONGEST_VALUE)
    with changing(match_id) as table:
        seat, match = table.seat_of(player), table.match
        if not match.takes_values:
            if match.checkable:
                message = _("Other tables get the same cards, so this one takes no value.")
            else:
                message = _("The deals at this table can't be checked, so it takes no value.")
            raise Refused(message, code="takes_no_value")
        if seen_hash != match.seed_hash:
            raise Refused(_("That isn't this table's hash."), code="wrong_hash")
        if seat.own_value != value and (seat.own_value or match.round_count or match.has_ended):
            message = _("A value can be added only once, and only before the first deal.")
            raise Refused(message, code="value_too_late")
        seat.own_value, seat.owes_value = value, False


def remove(match_id: str, host: Player, name: str) -> None:
    """Remove someone from the waiting room, or cancel their reservation. They can't come back."""
    with changing(match_id) as table:
        _check_host(table, host)
        if not table.match.is_open:
            message = _("The match has started, so nobody can be removed.")
            raise Refused(message, code="already_started")
        other = Player.objects.named(name).exclude(pk=host.pk).first()
        seat = table.find_seat(other)
        was_reserved = other and table.match.reservations.filter(player=other).delete()[0]
        if not other or not (seat or was_reserved):
            message = _("Nobody else at this table is called %(name)s.")
            raise Refused(message, code="no_such_player", name=quoted(name))
        table.match.removed.add(other)
        table.mark_changed()
        if seat:
            stand_up(table, seat)


def fill_with_bots(
    match_id: str, player: Player, levels: Mapping[int, Level] | None = None
) -> None:
    """Fill the free seats with bots.

    `levels` is keyed by position, and overrides the table's level.
    """
    with changing(match_id) as table:
        _check_host(table, player, may_be_anyone=table.match.is_quick)
        seat_bots(table, chosen=levels)
        table.starter_id = player.pk


def start_short(match_id: str, player: Player) -> None:
    """Start with those who are seated, by taking the free seats away."""
    with changing(match_id) as table:
        _check_host(table, player, may_be_anyone=table.match.is_quick)
        check_seat_count(table.match.variant, len(table.seats))
        table.match.seat_count, table.starter_id = len(table.seats), player.pk
        for position, seat in enumerate(table.seats):
            seat.position = position


def _check_host(table: Table, player: Player, may_be_anyone: bool = False) -> None:
    """Raise unless the player is the host, or `may_be_anyone` is set.

    A table from quick pairing has no host. Anyone there may start it, and nobody may remove others.
    """
    is_host = table.seat_of(player).position == 0 and not table.match.is_quick
    if not is_host and not may_be_anyone:
        raise NotAllowed(_("Only the host can do that."), code="not_host")
    if table.match.has_ended:
        raise Refused(_("This table has closed."), code="table_closed")
