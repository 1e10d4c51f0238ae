"""Gradient descent, for networks that are small enough to need no library for it."""

from collections.abc import Sequence

import numpy as np

from games.hearts.expert.arrays import Floats


def random_layer(rng: np.random.Generator, inputs: int, outputs: int) -> Floats:
    return rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)


def zeros(*shape: int) -> Floats:
    return np.zeros(shape, np.float32)


class Adam:
    """Changes the weights in place (Kingma and Ba, 2015)."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self._weights, self._steps = weights, 0
        self._means = [np.zeros_like(each) for each in weights]
        self._squares = [np.zeros_like(each) for each in weights]

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weight, gradient, mean, square in zip(
            self._weights, gradients, self._means, self._squares, strict=True
        ):
            # Or the means of a unit that never fires would decay to subnormals, which are slow.
            gradient = gradient + 1e-12
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-6)
