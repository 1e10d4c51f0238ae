"""Real puzzles, from known places in seeded deals, and real mistakes."""

from functools import cache
from random import Random

from games.coaching import reviews
from games.engine.cards import read_card
from games.engine.rules import Level
from games.hearts.coach import COACH
from games.models import Coaching, CoachNote
from games.puzzles import stock
from games.puzzles.bot_play import bot_deal
from games.puzzles.finder import examine
from games.tables.table import Table
from tests.helpers import create

PLACES = {"ducking": (2, 38), "stopping": (0, 39), "shooting": (0, 28), "long": (5, 6)}
"""The seed of a deal, and the number of cards played."""
RIGHT, WRONG, BARRED = map(read_card, ["3c", "9c", "7h"])
"""Cards of the ducking puzzle, in which the six of clubs was led and the ace of hearts
discarded."""


@cache
def found(name):
    seed, plays = PLACES[name]
    position = bot_deal(Random(seed))[plays]
    return position, examine(position.view())


def add_puzzle(name="ducking", match=None):
    return stock.add(*found(name), match)


def erring_match(player):
    """A match with fixed cards and bots, so that the first legal moves make the same mistakes."""
    seats, settings = [player, *["bot"] * 3], {"private": True, "bot_level": Level.MEDIUM}
    return create("hearts", seats, options={"target": 0}, seed="1" * 64, **settings)


def last_mistake(match, player, is_wanted=lambda view: not view.is_passing):
    """Store one note as a review would, without waiting for a whole review."""
    seat = Table(match).seat_of(player)
    coaching, _ = Coaching.objects.get_or_create(seat=seat, studied=seat.turn, due_at=None)
    for decision in filter(None, reversed([*reviews.decisions(seat)])):
        for note in COACH.study_all([decision] if is_wanted(decision.view) else []):
            if note.findings["is_mistake"]:
                return CoachNote.objects.create(coaching=coaching, **note._asdict())
    raise AssertionError("The match has no such mistake.")
