"""Keeps the pauses of Python's garbage collector short on a large server.

Nothing else runs while a collection visits its objects, and each open socket has hundreds.
"""

import gc
import sys
import time
from typing import Any

MIDDLE_GENERATION, OLDEST_GENERATION = 1, 2
GROWTH = 1.05
"""Of the heap, before old objects are collected."""
SLOW_SECONDS = 0.05
LEFT_OUT_SECONDS = 15 * 60
"""Then they are visited again, since some will have become garbage that only a visit can find."""


class Sweeper:
    """Call it a couple of times a second.

    Python collects when the number of objects has grown. But a move frees as many as it makes, so
    the new ones would pile up unvisited, until one collection took a large part of a second.
    """

    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()
        """The fewest that have been in use since the last full collection."""

    def __call__(self) -> None:
        gc.collect(MIDDLE_GENERATION)
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)


class ShortPauses:
    """Once a full collection has been slow, the next ones leave out its survivors for a while."""

    def __init__(self) -> None:
        self._began = 0.0
        self._left_out_at: float | None = None

    def __call__(self, phase: str, info: dict[str, Any]) -> None:
        """For `gc.callbacks`."""
        if info["generation"] != OLDEST_GENERATION:
            return
        if phase == "start":
            if self._left_out_at and time.monotonic() - self._left_out_at > LEFT_OUT_SECONDS:
                gc.unfreeze()
                self._left_out_at = None
            self._began = time.thread_time()
        elif time.thread_time() - self._began > SLOW_SECONDS:
            gc.freeze()
            self._left_out_at = self._left_out_at or time.monotonic()
