"""A second network, which sees all four hands and guesses what the rest of a deal will cost each.

Holding a move against its guess takes most of the luck of the cards out of training.
"""

import numpy as np
from numpy import bitwise_count as count

from games.hearts.expert.arrays import Floats
from games.hearts.expert.batch import Batch
from games.hearts.expert.masks import HEARTS, LOW_SPADES, PENALTIES, TOP_SPADES
from games.hearts.expert.network import rectify
from games.hearts.expert.shapes import describe
from games.hearts.state import SEATS, TRICKS, Passing
from games.hearts.training.descent import Adam, random_layer, zeros

WIDTHS = 128, 64
SCALE = 8
"""Points to a unit of output."""


def overview(batch: Batch) -> Floats:
    """A row of figures for each deal, between tricks."""
    rules, hands, held = batch.rules, batch.hands, batch.held
    suits = describe(hands.T.ravel(), (held ^ hands).T.ravel())
    penalised = batch.taken & PENALTIES != 0
    takers = penalised.sum(axis=0)
    columns = [
        *(hands & rules.queen != 0),
        *(hands & rules.jack != 0),
        *count(hands & TOP_SPADES),
        *count(hands & LOW_SPADES) / 3,
        *(penalised & (takers == 1) & rules.has_moon),
        (takers == 0) & rules.has_moon,
        count(held & HEARTS) / 6,
        batch.played / SEATS / TRICKS,
        rules.has_moon,
        *(batch.passing is each for each in Passing),
    ]
    rest = np.array(np.broadcast_arrays(*columns), np.float32)
    return np.hstack([suits.reshape(len(held), -1), rest.T])


class Critic:
    def __init__(self, rng: np.random.Generator, inputs: int) -> None:
        first, second = WIDTHS
        self._layers = [random_layer(rng, inputs, first), random_layer(rng, first, second)]
        self._layers.append(zeros(second, SEATS))
        self._biases = [zeros(first), zeros(second), zeros(SEATS)]
        self._adam = Adam([*self._layers, *self._biases])

    def costs(self, overviews: Floats) -> Floats:
        """A column for each place."""
        return SCALE * self._outputs(overviews)[-1]

    def learn(self, overviews: Floats, costs: Floats, rate: float) -> None:
        *inputs, guess = self._outputs(overviews)
        error = (guess - costs / SCALE) / len(guess)
        layers: list[Floats] = []
        biases: list[Floats] = []
        for given, layer in zip(inputs[::-1], self._layers[::-1], strict=True):
            layers.insert(0, given.T @ error)
            biases.insert(0, error.sum(axis=0))
            if given is not overviews:
                error = error @ layer.T * (given > 0)
        self._adam.step([*layers, *biases], rate)

    def _outputs(self, overviews: Floats) -> list[Floats]:
        outputs = [overviews]
        for layer, bias in zip(self._layers, self._biases, strict=True):
            output = outputs[-1] @ layer
            output += bias
            outputs.append(output if layer is self._layers[-1] else rectify(output))
        return outputs
