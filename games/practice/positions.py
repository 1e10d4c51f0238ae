"""The facts that a fork starts from: those of a stored match, up to one moment."""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random, SystemRandom
from typing import Any

from games.engine.rules import Fact
from games.models import Match, Seat
from games.records.replay import Moment
from games.records.rounds import PastRound, past_rounds, steps

chance: Random = SystemRandom()
"""The randomness for cards that are dealt afresh. It is independent of every seed."""


def read_round(match: Match, seats: Sequence[Seat], number: int) -> PastRound:
    [past] = past_rounds(match, seats, range(number, number + 1))
    return past


def state_at(match: Match, past: PastRound, step: int) -> Any:
    return match.game.rules.after(past.before, up_to(past.facts, step))


def up_to(facts: Sequence[Fact], step: int) -> list[Fact]:
    return list(chain(*steps(facts)[: step + 1]))


def as_known(match: Match, past: PastRound, own: int | None) -> Sequence[Fact]:
    """A round's facts, with every card that is hidden from seat `own` (or a spectator) dealt
    afresh.
    """
    game = match.game
    if game.redeal is None:
        return past.facts
    return game.redeal(past.facts, game.rules.view(past.after, own), chance)


def position(rounds: Iterable[Sequence[Fact]], moment: Moment) -> tuple[Fact, ...]:
    """The facts up to a moment.

    `rounds` start from the first, so that scores and blinds carry over.
    """
    *earlier, last = (facts for _, facts in zip(range(moment.round), rounds, strict=False))
    return (*chain(*earlier), *up_to(last, moment.step))
