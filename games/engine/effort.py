"""How hard an expert thinks: a share of its full work, which is less while others are waiting."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from math import ceil
from typing import TypeVar

MoveT = TypeVar("MoveT")

EFFORTS = (1.0, 0.5, 0.25, 0.125)
"""There are only a few, so that an expert can cache its work for each."""
FULL_THOUGHTS_QUEUED = 8
"""How much work may wait for one worker, counted in thoughts at full effort."""


def effort_for(waiting: float) -> float:
    """The most that keeps the queue short, when this many questions wait for each worker."""
    return next((each for each in EFFORTS if waiting * each <= FULL_THOUGHTS_QUEUED), EFFORTS[-1])


def with_effort(bot: Callable[..., MoveT], effort: float) -> Callable[..., MoveT]:
    """A bot that has no parameter named `effort` always does its full work."""
    is_hurried = effort < 1 and "effort" in signature(bot).parameters
    return partial(bot, effort=effort) if is_hurried else bot


def scaled(work: int, effort: float) -> int:
    """That share of a number of samples or iterations, and never none."""
    return ceil(work * effort)
