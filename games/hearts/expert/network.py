"""A small neural network that says how much it likes each card. `training` makes its weights."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.hearts.expert.arrays import Floats
from games.hearts.expert.features import Turns

WEIGHTS = Path(__file__).with_name("network.npz")


class Network(NamedTuple):
    situation: Floats
    option: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def layers(self, turns: Turns) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers, and the liking. A turn's cards share the work on its situation."""
        first = turns.options @ self.option
        first += (turns.situations @ self.situation + self.first_bias).take(turns.turn, axis=0)
        second = rectify(first) @ self.second
        second += self.second_bias
        return first, second, rectify(second) @ self.last

    def likings(self, turns: Turns) -> Floats:
        return self.layers(turns)[-1]


def rectify(layer: Floats) -> Floats:
    """Makes its negative values zero. `np.maximum` takes three times as long over that."""
    return layer.clip(0, np.inf, out=layer)


def log_chances(turns: Turns, likings: Floats) -> Floats:
    """Of each card being the one chosen in its turn."""
    likings = likings - np.maximum.reduceat(likings, turns.starts).take(turns.turn)
    found: Floats = likings - np.log(np.add.reduceat(np.exp(likings), turns.starts))[turns.turn]
    return found


@cache
def trained() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network(**stored)
