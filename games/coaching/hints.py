"""The expert's move, for someone who is playing the built-in bots."""

import logging
from random import Random
from typing import Any, NamedTuple

from games import workers
from games.engine.coach import ReasoningCoach
from games.engine.errors import Refused
from games.engine.rules import Level
from games.engine.translation import gettext_lazy as _
from games.models import Player, Seat
from games.models.match import Stakes
from games.tables.bots import LONGEST_THOUGHT, Question
from games.tables.changes import changing
from games.tables.errors import NotAllowed, StaleTurn
from games.tables.table import Table

logger = logging.getLogger(__name__)


class Advice(NamedTuple):
    move: Any
    words: str
    """The move as a phrase that completes "The expert would ..."."""
    reason: str = ""
    """In the reader's language. It is empty if the game gives no reasons."""


def hint(match_id: str, player: Player) -> Any:
    return advise(match_id, player).move


def advise(match_id: str, player: Player) -> Advice:
    """Give a hint. The match is taken off the leaderboards first, but only if there is a hint."""
    seen = Table(match_id)
    seat = _seat_on_turn(seen, player)
    try:
        move, reason = _think(seen, seat)
    except Exception as error:
        logger.warning("In %s a hint failed with %s.", seen.match, type(error).__name__)
        message = _("The expert has no hint just now. Try again in a moment.")
        raise Refused(message, code="hint_unavailable") from None
    with changing(match_id) as table:
        if _seat_on_turn(table, player).turn != seat.turn:
            raise StaleTurn(_("That turn has already been played."))
        table.match.stakes = Stakes.HINTED
    return Advice(move, seen.rules.describe(seen.view(seat), move), reason)


def _think(table: Table, seat: Seat) -> tuple[Any, str]:
    """The expert's move and its reason. It is seeded, so asking again gives the same answer."""
    coach, view, seed = table.match.game.coach, table.view(seat), f"{table.match.pk} {seat.turn}"
    if not isinstance(coach, ReasoningCoach):
        return Question(table, seat, Level.EXPERT, seed=seed).answer(), ""
    rng = Random(coach.seed(view) or seed)
    move, findings = workers.BOTS.run(coach.advise, view, rng, seconds=LONGEST_THOUGHT)
    table.rules.play(table.state, seat.position, move)  # It raises if the move is illegal.
    return move, coach.explain(findings)


def _seat_on_turn(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player)
    if not table.match.policy.hints:
        raise NotAllowed(_("This kind of match has no hints."), code="no_hints")
    if not table.match.allows_hints:
        message = _("Hints are only for matches against the built-in bots alone.")
        raise NotAllowed(message, code="no_hints")
    if not seat.to_move:
        raise StaleTurn(_("A hint is for your own turn."), code="not_your_turn")
    return seat
