"""The expert opponent, which reads the match so far."""

from random import Random

from games.rps.expert.reader import Reader
from games.rps.state import Throw
from games.rps.view import View


def expert(view: View, rng: Random) -> Throw:
    assert view.seat is not None
    reader = Reader()
    for played in view.played:
        reader.see(played.choices[view.seat], played.choices[1 - view.seat])
    return Throw(reader.choose(rng))
