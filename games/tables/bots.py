"""Asking a built-in bot for its move. It is given one seat's view, and nothing else."""

import logging
import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any

from django.conf import settings

from games import workers
from games.engine.effort import effort_for, with_effort
from games.engine.rules import Level
from games.models import Seat
from games.tables.table import Table

LONGEST_THOUGHT = 5
"""The most seconds that an expert may take over a move."""
SHORTEST_THOUGHT = 0.15
"""The fewest seconds that an expert appears to take. Most of its searches are quicker."""
STAND_IN_LEVEL = Level.MEDIUM

logger = logging.getLogger(__name__)
chance: Random = SystemRandom()
"""The bots' source of randomness, which is independent of the deals."""


class Question:
    """A request for the move that a bot of this level would make in this seat."""

    def __init__(self, table: Table, seat: Seat, level: Level, seed: str = "") -> None:
        self.table, self.seat, self.level = table, seat, level
        self._seed = seed or chance.getrandbits(128)
        self.effort = 1.0
        self._asked_at = time.monotonic()
        self._deadline = self._asked_at + LONGEST_THOUGHT

    @property
    def is_slow(self) -> bool:
        return self.level is Level.EXPERT

    @property
    def view(self) -> Any:
        return self.table.view(self.seat)

    def make_way(self, waiting: int) -> None:
        """Lower the effort, according to how many other questions are waiting for a worker."""
        self.effort = effort_for(waiting / workers.BOTS.count, time.monotonic() - self._asked_at)

    def answer(self) -> Any:
        """The bot's own move. This raises an exception if the move is illegal or comes too late."""
        rules, view, rng = self.table.rules, self.view, Random(self._seed)
        style = self.seat.bot_style if self.level is Level.MEDIUM else None
        bot = style.bot if style else rules.bots[self.level]
        if self.is_slow:
            bot = with_effort(bot, self.effort)
            move = workers.BOTS.run(bot, view, rng, seconds=self._deadline - time.monotonic())
        else:
            move = bot(view, rng)
        rules.play(self.table.state, self.seat.position, move)
        return move

    def seconds_to_hold(self) -> float:
        """Delay an expert's quick answer, which would otherwise reveal that it had no choice."""
        least = min(SHORTEST_THOUGHT, settings.CARDSITE_BOT_DELAY) if self.is_slow else 0
        return float(max(0, self._asked_at + least - time.monotonic()))

    def answer_somehow(self) -> Any:
        try:
            return self.answer()
        except Exception as error:
            if self.level is STAND_IN_LEVEL:
                raise
            # Only the kind of error, since its text could name a card of a match in play.
            message = "In %s the %s bot failed with %s, so the medium bot moves."
            logger.warning(message, self.table.match, self.level, type(error).__name__)
            return Question(self.table, self.seat, STAND_IN_LEVEL).answer()


Asker = Callable[[Table, Seat], Question | None]
ASKERS: list[Asker] = []


def asks_bots(asker: Asker) -> Asker:
    """Register a function with which a feature makes its own `Question` for some tables.

    The function is called before every bot's move, and returns None for any other table.
    """
    ASKERS.append(asker)
    return asker


def question_for(table: Table, seat: Seat) -> Question:
    """The question for the bot that is to move in this seat, which may be a stand-in."""
    special = next(filter(None, (asker(table, seat) for asker in ASKERS)), None)
    return special or Question(table, seat, Level(seat.bot_level or STAND_IN_LEVEL))
