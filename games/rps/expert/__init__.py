"""The expert: it forecasts the opponent's next sign, and answers it.

1. `tendencies` forecast from what people do, and from what this one has done before.
2. `guessers` make many simple guesses from the match so far.
3. `forecasters` combine those, by how each has done. They take over as the match goes on.
4. `purse` says how far to trust the result.

`reader` takes each round through those steps. Signs are complex numbers throughout: see `circle`.
"""

from dataclasses import dataclass, field
from random import Random

from games.rps.expert.reader import Reader, Rounds
from games.rps.expert.tendencies import OF_PEOPLE, Leanings
from games.rps.state import Throw
from games.rps.view import View

MOST_MATCHES = 20
FIRST_ROUNDS = 10
"""How much the expert is told of an opponent's past matches. Few matches have more rounds."""


@dataclass(frozen=True)
class BriefedView(View):
    """A seat's view, with what anyone could have looked up about the opponent."""

    earlier: tuple[Rounds, ...] = field(kw_only=True)
    """Their matches, the oldest first."""


def expert(view: View, rng: Random) -> Throw:
    return Throw(read(view).choose(rng))


def read(view: View, leanings: Leanings = OF_PEOPLE) -> Reader:
    assert view.seat is not None
    reader = Reader(view.earlier if isinstance(view, BriefedView) else (), leanings)
    for played in view.played:
        reader.see(played.choices[view.seat], played.choices[1 - view.seat])
    return reader
