"""The kinds of array that the expert uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Masks = NDArray[np.int64]
"""Each number is a set of cards, as in `masks`."""

# These matrices are small, so further threads would only spin, and take cores from the tables.
threadpool_limits(1, "blas")


def each_bit(masks: Masks) -> tuple[Integers, Integers, Integers]:
    """For each card of each mask, which mask it is in and its bit. Then where each mask's start."""
    bits = np.unpackbits(masks.astype("<i8").view(np.uint8), bitorder="little")
    found, sizes = np.flatnonzero(bits.view(bool)), np.bitwise_count(masks).astype(int)
    return found >> 6, found & 63, sizes.cumsum() - sizes
