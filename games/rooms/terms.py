"""What a host chooses for a room. Pages and the API both check it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.errors import Refused, blaming
from games.engine.reading import read_word
from games.engine.translation import gettext_lazy as _
from games.engine.translation import intcomma
from games.poker.variants import VARIANTS
from games.rooms.blinds import (
    DEFAULT_BLINDS,
    DEFAULT_PRESET,
    PRESETS,
    Blinds,
    read_blinds,
    read_levels,
)
from games.rooms.models import Kind
from games.tables.create import DEFAULT_CLOCK
from games.tables.seating import check_seat_count

DEFAULT_BUY_IN, LARGEST_BUY_IN = 2000, 1_000_000
LONGEST_LEVEL = 240
"""The longest that a level can last, in minutes."""
DEFAULT_LEVELS_OF_ENTRY = 4


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A room's settings. None means the default, except for `clock`, where it means no clock."""

    kind: str = Kind.CASH
    variant: str = "holdem"
    seats: int | None = None
    buy_in: int = DEFAULT_BUY_IN
    blinds: Sequence[int] | None = None
    """In a tournament, those of the first level."""
    ante: int = 0
    levels: str | Sequence[object] | None = None
    """The key of a preset, or the host's own list."""
    level_minutes: int | None = None
    entry_closes_after_level: int | None = None
    clock: int | None = DEFAULT_CLOCK
    private: bool = True
    needs_approval: bool = False

    def columns(self) -> dict[str, Any]:
        """The settings as a `Room` stores them. Raises `BadTerm`."""
        with blaming("kind"):
            kind = read_word(self.kind, _("The kind"), {each.value: each for each in Kind})
        with blaming("variant"):
            variant = read_word(self.variant, _("The variant"), VARIANTS)
        seats = variant.seats[-1] if self.seats is None else self.seats
        with blaming("seats"):
            check_seat_count(variant, seats)
        columns = self._tournament() if kind == Kind.TOURNAMENT else self._cash()
        check_buy_in(self.buy_in, columns["level_values"][0])
        return columns | {
            "kind": kind,
            "variant_key": variant.key,
            "seat_count": seats,
            "buy_in": self.buy_in,
            "clock": self.clock,
            "private": self.private,
            "needs_approval": self.needs_approval,
        }

    def _cash(self) -> dict[str, Any]:
        for name in ("levels", "level_minutes", "entry_closes_after_level"):
            if getattr(self, name) is not None:
                with blaming(name):
                    message = _("Only a tournament has levels. A cash room's blinds are fixed.")
                    raise Refused(message, code="not_a_tournament")
        return {"level_values": [self._first_level()]}

    def _tournament(self) -> dict[str, Any]:
        preset = PRESETS[DEFAULT_PRESET]
        if not isinstance(self.levels, list | tuple):
            with blaming("levels"):
                key = DEFAULT_PRESET if self.levels is None else self.levels
                preset = read_word(key, _("The levels, unless they are a list,"), PRESETS)
            levels = preset.levels(self._first_level())
        else:
            levels = self._own_levels(self.levels)
        minutes = preset.minutes if self.level_minutes is None else self.level_minutes
        if not 1 <= minutes <= LONGEST_LEVEL:
            with blaming("level_minutes"):
                message = _("A level lasts from 1 to %(most)s minutes.")
                raise Refused(message, code="level_length", most=LONGEST_LEVEL)
        last_entry = self.entry_closes_after_level
        if last_entry is None:
            last_entry = min(DEFAULT_LEVELS_OF_ENTRY, len(levels))
        if not 0 <= last_entry <= len(levels):
            with blaming("entry_closes_after_level"):
                message = _("Entry closes after a level from 1 to %(most)s, or 0 for the start.")
                raise Refused(message, code="no_such_level", most=len(levels))
        return {
            "level_values": levels,
            "level_minutes": minutes,
            "entry_closes_after_level": last_entry,
        }

    def _first_level(self) -> Blinds:
        return checked_blinds(DEFAULT_BLINDS[:2] if self.blinds is None else self.blinds, self.ante)

    def _own_levels(self, given: Sequence[object]) -> list[Blinds]:
        with blaming("levels"):
            levels = read_levels(given, self.ante)
        if self.blinds is not None and self._first_level()[:2] != levels[0][:2]:
            with blaming("blinds"):
                message = _("The first level is %(first)s, so the blinds can't start elsewhere.")
                raise Refused(message, code="blinds_conflict", first=levels[0].label)
        return levels


def checked_blinds(blinds: Sequence[int], ante: int) -> Blinds:
    with blaming("blinds"):
        if isinstance(blinds, list | tuple) and len(blinds) > 2:
            message = _("Give only the small and the big blind here. The ante is given apart.")
            raise Refused(message, code="invalid_blinds")
        read_blinds(blinds)
    with blaming("ante"):
        return read_blinds(blinds, ante)


def check_buy_in(buy_in: int, blinds: Blinds) -> None:
    if blinds.big > LARGEST_BUY_IN:
        with blaming("blinds"):
            message = _("The big blind can't start above the largest buy-in, which is %(most)s.")
            raise Refused(message, code="invalid_blinds", most=intcomma(LARGEST_BUY_IN))
    if not blinds.big <= buy_in <= LARGEST_BUY_IN:
        with blaming("buy_in"):
            raise Refused(
                _("The buy-in is from the big blind, %(least)s, up to %(most)s chips."),
                code="buy_in_out_of_range",
                least=intcomma(blinds.big),
                most=intcomma(LARGEST_BUY_IN),
            )
