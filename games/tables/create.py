"""`create_match`, through which every match is made, whatever feature asks for it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from enum import Enum
from typing import Any, Self

from django.utils import timezone

from games.engine.options import Options
from games.engine.rules import Fact, Level, MoveFact, NewRound
from games.models import Match, Player
from games.models.preferences import Pace
from games.models.seat import Absence
from games.models.sources import POLICIES, Source
from games.pipeline import pipelined
from games.registry import Game
from games.tables import dealing, overload, sql
from games.tables.changes import changing
from games.tables.invitations import reserve_seat
from games.tables.presence import mark_absent
from games.tables.seating import check_seat_count, check_welcome, give_seat, lock_seats_of, seat_bot
from games.transactions import writing

DEFAULT_CLOCK = 30


class Clock(Enum):
    DEFAULT = "default"
    """`DEFAULT_CLOCK` among people, and off when the only opponents are bots."""


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    """What a host chooses. Each is a column of `Match`, and a rematch keeps them all."""

    private: bool = False
    casual: bool = False
    allows_bot_accounts: bool = False
    checkable: bool = False
    """Whether the seed is revealed at the end. It is a choice only in a game that keeps secrets."""
    clock: int | Clock | None = Clock.DEFAULT
    bot_level: Level | None = None


@dataclass(frozen=True, kw_only=True)
class MatchSpec(TableSettings):
    game: Game
    options: Options
    source: Source
    reserved: tuple[Player, ...] = ()
    """The players for whom a free seat is reserved."""
    removed: tuple[Player, ...] = ()
    """The players who may not take a seat."""
    rematch_of: Match | None = None
    seed: str = ""
    """Matches that are given one seed get the same cards, and are under embargo until all end."""
    embargo_until: datetime | None = None
    """Extends that embargo until this time, for matches that haven't been made yet. The daily deal
    uses it."""
    position: tuple[Fact, ...] = ()
    """Facts to start from, beginning with `NewRound(1)`. Every seat must be filled."""
    bot_pace: Pace | None = None
    """The bots' speed, in place of the players' own choice."""
    takes_over: bool = False
    """It takes the place of a table in play, so it is made even while the site is full."""

    @classmethod
    def like(cls, match: Match, source: Source, **changes: Any) -> Self:
        """A spec with the game, options and settings of an earlier match."""
        settings = {each.name: getattr(match, each.name) for each in fields(TableSettings)}
        settings["bot_level"] = Level(match.bot_level) if match.bot_level else None
        settings["clock"] = Clock.DEFAULT if match.clock_is_default else match.clock
        same = cls(game=match.game, options=match.options, source=source, **settings)
        return replace(same, **changes)


@dataclass(frozen=True)
class Person:
    player: Player
    will_add_value: bool = False
    """Their browser or program is about to add a value to the shuffles."""
    time_bank: timedelta = timedelta(0)
    timeouts: int = 0
    """How often in a row their time has run out, in the matches that this one follows."""
    is_away: bool = False
    """If true, they start as if they had timed out, and can take the seat back."""
    has_left: bool = False
    """If true, they start as if they had left, and can't take the seat back."""


@dataclass(frozen=True)
class Bot:
    """A built-in bot. Without a level or a name, it gets the table's default for its seat."""

    level: Level | None = None
    name: str = ""
    has_left: bool = False
    """If true, in a match without stand-ins, it gives up as soon as it is its turn."""


def create_match(spec: MatchSpec, seats: Sequence[Person | Bot | None]) -> Match:
    """`seats` are in order, with None for a free one. A match with none free starts at once.

    Raises `Refused` for what a player may have asked for, and a plain `ValueError` for a spec that
    contradicts itself.
    """
    check_seat_count(spec.game.rules.variant(spec.options), len(seats))
    people = {at: each for at, each in enumerate(seats) if isinstance(each, Person)}
    seated = [each.player for each in people.values()]
    _check_spec(spec, seated, seats.count(None))
    if not (spec.takes_over or POLICIES[spec.source].carries_on):
        overload.check_room_for_table()
    with writing(), pipelined():
        match = sql.create(Match(seat_count=len(seats), **_columns(spec)))
        match.hide_seed()
        if spec.removed:
            match.removed.add(*spec.removed)
        with changing(match.pk, new=match) as table:
            lock_seats_of(seated)
            for at, person in people.items():
                check_welcome(match, person.player, is_removed=person.player in spec.removed)
                give_seat(table, person.player, person.will_add_value, at)
                seat = table.seat_of(person.player)
                seat.time_bank, seat.timeouts = person.time_bank, person.timeouts
                if person.has_left or person.is_away:
                    mark_absent(table, seat, Absence.LEFT if person.has_left else Absence.TIMED_OUT)
            for at, bot in enumerate(seats):
                if isinstance(bot, Bot):
                    seat_bot(table, at, bot.level, bot.name)
                    if bot.has_left:
                        [seat] = (each for each in table.seats if each.position == at)
                        mark_absent(table, seat, Absence.LEFT)
            for player in spec.reserved:
                reserve_seat(match, player, host=seated[0])
            if spec.position:
                table.record(spec.position)
                for fact in spec.position:
                    if isinstance(fact, MoveFact):
                        table.seats[fact.seat].turn += 1
                        table.match.person_moved |= fact.seat in people
    return table.match


def _check_spec(spec: MatchSpec, seated: list[Player], free_seats: int) -> None:
    everyone = [*seated, *spec.reserved]
    if not seated or len(set(everyone)) < len(everyone):
        raise ValueError("A match seats at least one person, and names nobody twice.")
    if len(spec.reserved) > free_seats:
        raise ValueError("More seats are reserved than are free.")
    if spec.embargo_until and not spec.seed:
        raise ValueError("An embargo is on a seed that was given.")
    rounds = [fact for fact in spec.position if isinstance(fact, NewRound)]
    is_in_order = rounds == [NewRound(number + 1) for number in range(len(rounds))]
    if spec.position and (free_seats or spec.position[0] != NewRound(1) or not is_in_order):
        raise ValueError("A position needs every seat filled, and its rounds numbered from 1.")


def _columns(spec: MatchSpec) -> dict[str, Any]:
    """Each value is just as the database would give it back, since the row isn't read again."""
    game, has_default_clock = spec.game, isinstance(spec.clock, Clock)
    may_reveal_seed = spec.checkable or not game.rules.keeps_secrets
    return {
        **{each.name: getattr(spec, each.name) for each in fields(TableSettings)},
        "created_at": timezone.now(),
        "game_key": game.key,
        "variant_key": game.rules.variant(spec.options).key,
        "option_values": json.loads(json.dumps(asdict(spec.options))),
        "source": str(spec.source),
        "rematch_of": spec.rematch_of,
        "clock": DEFAULT_CLOCK if has_default_clock else spec.clock,
        "clock_is_default": has_default_clock,
        "bot_level": str(spec.bot_level or ""),
        "checkable": game.deals_cards and may_reveal_seed and not spec.position,
        "seed": spec.seed or dealing.new_seed(),
        "shares_seed": bool(spec.seed),
        "embargo_until": spec.embargo_until,
        "bot_pace": str(spec.bot_pace or ""),
        "given_rounds": sum(isinstance(fact, NewRound) for fact in spec.position),
    }
