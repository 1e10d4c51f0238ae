"""A match as it stands at one moment: its row, its seats, and the state that its facts make."""

import functools
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.rules import AnyRules, Fact
from games.engine.translation import gettext_lazy as _
from games.models import Maker, Match, Player, Seat
from games.prepared import prepared
from games.tables import cache, sql
from games.tables.errors import NotSeated
from games.tables.ledger import Ledger
from games.tables.signals import Mover


class Table:
    match: Match
    seats: list[Seat]
    rules: AnyRules
    now: datetime
    starter_id: int | None = None
    """The player who filled or removed free seats in this change, which may start the match."""
    _ledger: Ledger

    def __init__(self, match_id: str, new: Match | None = None) -> None:
        """Load a match, or raise `Match.DoesNotExist`.

        A `new` match has just been inserted, and has no seats yet, so nothing is read.
        """
        known = None if new else cache.find(match_id)
        if new:
            self.match, self.seats = new, []
        elif known:
            self.match, self.seats = sql.twin(known.match), list(map(sql.twin, known.seats))
            self.state = known.state
        else:
            self.seats = _seats_of(match_id)
            self.match = self.seats[0].match if self.seats else Match.objects.get(pk=match_id)
        self._set_up(known._ledger.round_id if known else None)

    def moved_on(
        self, match: Match, seats: list[Seat], facts: Sequence[Fact], round_id: int | None
    ) -> "Table":
        """The table at a later moment, given its rows then and the facts that have come since."""
        later = object.__new__(Table)
        later.match, later.seats = match, seats
        later.state = self.rules.after(self.state, facts)
        later._set_up(round_id)
        return later

    def _set_up(self, round_id: int | None) -> None:
        for seat in self.seats:
            Seat.match.field.set_cached_value(seat, self.match)
        self.rules = self.match.game.rules
        self.now = timezone.now()
        self.movers: list[Mover] = []
        """Who made each of the moves in this change."""
        self._ledger = Ledger(self.match, self.seats, round_id)
        self._as_read = {row: vars(row).copy() for row in self._rows}

    @cached_property
    def state(self) -> Any:
        """The game's state, which holds every seat's secrets. Only ever show a `view` of it."""
        first_round = 1 if self.rules.needs_whole_match else self.match.round_count
        start = self.rules.start(self.match.options, self.match.seat_count)
        return self.rules.after(start, self._ledger.read(first_round))

    @property
    def people(self) -> list[Seat]:
        """The seats that accounts hold, bot accounts included."""
        return [seat for seat in self.seats if not seat.is_built_in]

    @property
    def contenders(self) -> list[Seat]:
        """The people still in the match. One who timed out or was suspended may come back."""
        return [seat for seat in self.people if not seat.has_left and not self.is_out(seat)]

    @property
    def waiting(self) -> list[Seat]:
        positions = self.rules.waiting(self.state) if self.match.is_playing else ()
        return [self.seats[position] for position in positions]

    def is_out(self, seat: Seat) -> bool:
        return self.rules.is_out(self.state, seat.position)

    def gives_up(self, seat: Seat) -> bool:
        """Whether this seat's player is absent and no bot stands in, so that it gives up each
        turn."""
        return bool(seat.absence) and not self.match.policy.stand_ins

    def full_time(self, seat: Seat) -> timedelta | None:
        """The time that this seat has for a move, including its time bank. None without a clock."""
        return timedelta(seconds=self.match.clock) + seat.time_bank if self.match.clock else None

    def view(self, seat: Seat | None) -> Any:
        return self.rules.view(self.state, seat.position if seat else None)

    def find_seat(self, player: Player | None) -> Seat | None:
        for seat in self.seats:
            if player and seat.player_id == player.id:
                return seat
        return None

    def seat_of(self, player: Player) -> Seat:
        if seat := self.find_seat(player):
            return seat
        raise NotSeated(_("You don't have a seat at this table."))

    def record(self, facts: Sequence[Fact], by: Maker = Maker.PLAYER) -> None:
        self.state = self.rules.after(self.state, facts)
        self._ledger.write(facts, self.now, by)

    def mark_changed(self) -> None:
        """Raise the version, so that watchers see a change to rows other than the match and its
        seats.
        """
        self.match.version += 1

    def save(self) -> bool:
        """Write whatever has changed, and say whether anything had."""
        as_read, self._as_read = self._as_read, {}
        changes = {row: _changes(row, as_read.get(row, {})) for row in self._rows}
        if not any(changes.values()) and len(changes) == len(as_read):
            return False
        self.match.version += 1
        changes[self.match][Match._meta.get_field("version")] = self.match.version
        for row, changed in changes.items():
            if changed:
                sql.update(row, changed)
        return True

    @property
    def _rows(self) -> list[Match | Seat]:
        return [*self.seats, self.match]


def read_table(match_id: str) -> Table:
    """To look at, and not to change. Whoever reads it next is spared reading its facts again."""
    table = Table(match_id)
    if table.match.is_playing and "state" not in vars(table):
        table.state = table.state  # Now, since other threads will share it.
        transaction.on_commit(partial(cache.keep, table))
    return table


@prepared
def _seats_of(match_id: str) -> QuerySet[Seat]:
    """One query, so that the match and its seats are consistent even without a lock."""
    return Seat.objects.filter(match=match_id).select_related("match", "player")


def _changes(row: Match | Seat, before: dict[str, Any]) -> dict[Any, Any]:
    if vars(row) == before:
        return {}
    fields = _fields_by_attribute(type(row))
    return {
        fields[name]: value
        for name, value in vars(row).items()
        if (old := before.get(name, ...)) is not value and old != value and name in fields
    }


@functools.cache
def _fields_by_attribute(model: type[Match | Seat]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}
