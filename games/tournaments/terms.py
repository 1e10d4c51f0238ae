"""What an organiser chooses, and which choices go together. The form and the API both use it."""

import unicodedata
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.engine.durations import DAY
from games.engine.errors import Refused, blaming
from games.engine.marks import one_line, without_towers
from games.engine.options import Options
from games.engine.translation import gettext_lazy as _
from games.hearts.options import HeartsOptions
from games.registry import Game
from games.tables.create import DEFAULT_CLOCK
from games.tables.seating import check_seat_count
from games.tournaments.models import Format
from games.tournaments.models.tournament import LONGEST_NAME

DEFAULT_ROUNDS, MOST_ROUNDS = 3, 50
DEFAULT_BREAK, LONGEST_BREAK = 30, 7 * DAY
FURTHEST_START = timedelta(days=366)
_REORDER_TEXT = {"LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""These classes of character would also reverse the text that follows a name."""


@dataclass(frozen=True, kw_only=True)
class Terms:
    name: str
    game: Game
    options: Options
    format: str
    seats: int | None = None
    rounds: int | None = None
    duplicate: bool = False
    clock: int = DEFAULT_CLOCK
    private: bool = False
    allows_bot_accounts: bool = False
    starts_at: datetime | None = None
    break_seconds: int | None = DEFAULT_BREAK

    def columns(self) -> dict[str, Any]:
        """The field values of a new `Tournament`. Raises `BadTerm`."""
        as_given = ("format", "duplicate", "clock", "private", "allows_bot_accounts")
        self._check_duplicate()
        return {
            **{name: getattr(self, name) for name in as_given},
            "name": read_name(self.name),
            "game_key": self.game.key,
            "option_values": asdict(self.options),
            "seat_count": self._seat_count(),
            "round_count": self._round_count(),
            "break_seconds": self.break_seconds,
            "starts_at": self.starts_at and check_start(self.starts_at),
            "next_round_at": self.starts_at,
        }

    @blaming("seats")
    def _seat_count(self) -> int:
        variant = self.game.rules.variant(self.options)
        seats = variant.default_seats if self.seats is None else self.seats
        check_seat_count(variant, seats)
        if seats < 2:
            message = _("A tournament needs tables of two seats or more.")
            raise Refused(message, code="seat_count")
        return seats

    @blaming("rounds")
    def _round_count(self) -> int | None:
        if self.format == Format.LEAGUE:
            return self.rounds or DEFAULT_ROUNDS
        if self.rounds is not None:
            message = _("A knock-out has as many rounds as it takes, so leave their number out.")
            raise Refused(message, code="rounds_in_knockout")
        return None

    @blaming("duplicate")
    def _check_duplicate(self) -> None:
        if not self.duplicate:
            return
        if not isinstance(self.options, HeartsOptions):
            message = _("Only Hearts can be played as duplicate.")
            raise Refused(message, code="duplicate_game")
        if self.format != Format.LEAGUE:
            message = _("Duplicate is for a league, not a knock-out.")
            raise Refused(message, code="duplicate_format")
        if not self.options.deal_count:
            message = _(
                "Duplicate needs a fixed number of deals, so that every table plays the same ones."
            )
            raise Refused(message, code="duplicate_deals")


def may_be_duplicate(game: Game) -> bool:
    return game.rules.options is HeartsOptions


@blaming("name")
def read_name(typed: str) -> str:
    name = without_towers(" ".join(unicodedata.normalize("NFC", typed).split()))
    if not one_line(name):
        raise Refused(_("Give the tournament a name."), code="blank")
    if len(name) > LONGEST_NAME:
        message = _("A name has at most %(most)s characters.")
        raise Refused(message, code="max_length", most=LONGEST_NAME)
    for each in name:
        is_control = unicodedata.category(each) in ("Cc", "Cs")
        if is_control or unicodedata.bidirectional(each) in _REORDER_TEXT:
            message = _("The name has an invisible control character in it. Type it again.")
            raise Refused(message, code="control_character")
    return name


@blaming("starts_at")
def check_start(starts_at: datetime) -> datetime:
    if starts_at <= timezone.now():
        raise Refused(_("That time has already passed."), code="start_in_past")
    if starts_at > timezone.now() + FURTHEST_START:
        message = _("A tournament can be set up at most a year ahead.")
        raise Refused(message, code="start_too_far")
    return starts_at
