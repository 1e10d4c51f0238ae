"""The settings that every day's deal shares."""

from datetime import timedelta

from games.engine.rules import Level
from games.hearts.options import HeartsOptions
from games.hearts.state import Passing

GAME = "hearts"
PASSES = tuple(Passing)
"""A day has one deal for each direction of passing."""
OPTIONS = HeartsOptions(deals=len(PASSES))
OWN_SEAT = 0
OPPONENTS = ("Basil", "Clover", "Hazel")
LEVEL = Level.EXPERT
GRACE = timedelta(hours=1)
"""How long after a day's end its tries can still be finished."""
