"""The facts that a fork starts from: those of a stored match, up to one moment."""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random, SystemRandom

from games.engine.rules import Fact
from games.models import Match
from games.records.replay import Moment
from games.records.rounds import PastRound, up_to

chance: Random = SystemRandom()
"""The randomness for cards that are dealt afresh. It is independent of every seed."""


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
