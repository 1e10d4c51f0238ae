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
"""How much work may be queued for one worker, measured in moves at full effort."""
SHORT_WAIT = 0.25
"""Seconds. On a slow machine, even a few questions can make a long queue."""


def effort_for(waiting: float, waited: float = 0) -> float:
    """When this many questions wait for each worker, and this one has waited so many seconds."""
    backlog = max(waiting / FULL_THOUGHTS_QUEUED, waited / SHORT_WAIT)
    return next((each for each in EFFORTS if backlog * each <= 1), EFFORTS[-1])


def with_effort(bot: Callable[..., MoveT], effort: float) -> Callable[..., MoveT]:
    """The bot, set to use this effort.

    A bot with no `effort` parameter always does its full work.
    """
    is_hurried = effort < 1 and "effort" in signature(bot).parameters
    return partial(bot, effort=effort) if is_hurried else bot


def scaled(work: int, effort: float) -> int:
    """Scale a number of samples or iterations by the effort, rounding up."""
    return ceil(work * effort)
