"""About how long a round takes."""

from datetime import timedelta

from games.engine.durations import MINUTE, roughly
from games.engine.options import Options
from games.engine.translation import gettext_lazy as _
from games.models.match import SLOW_CLOCK
from games.registry import Game

SECONDS_A_TURN = 4
"""An estimate for a live table, including the pauses between turns."""
SLOW_SHARE = 4
"""With a slow clock, a move is assumed to take a quarter of the time allowed."""


def round_length(game: Game, options: Options, seats: int, clock: int) -> timedelta | None:
    """About how long a round takes, or None if the game doesn't say how long its matches are."""
    turns = game.rules.usual_turns(options, seats)
    return timedelta(seconds=turns * _seconds_a_turn(clock)) if turns else None


def describe_round(game: Game, options: Options, seats: int, clock: int) -> str:
    if (length := round_length(game, options, seats, clock)) is None:
        return _("This game doesn't say how long a round will take.")
    values = {"time": roughly(int(length.total_seconds())), "move": roughly(_seconds_a_turn(clock))}
    if length.total_seconds() < 2 * MINUTE:
        return _("A round will take a minute or two, if a move takes %(move)s.") % values
    return _("A round will take about %(time)s, if a move takes %(move)s.") % values


def _seconds_a_turn(clock: int) -> int:
    return clock // SLOW_SHARE if clock >= SLOW_CLOCK else min(clock, SECONDS_A_TURN)
