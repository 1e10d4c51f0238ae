"""Keeps Python's garbage collector from stopping a large server again and again.

A full collection visits every object while nothing else runs, and each open socket has hundreds.
So once a collection has been slow, its survivors are left out of the next ones for a while.
"""

import gc
import time
from typing import Any

OLDEST_GENERATION = 2
SLOW_SECONDS = 0.05
LEFT_OUT_SECONDS = 15 * 60
"""Then they are visited again, since some will have become garbage that only a visit can find."""


class ShortPauses:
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
