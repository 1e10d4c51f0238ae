"""What goes into the shuffles: the table's secret seed, and each player's own value."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random, SystemRandom

from games.engine.chance import DealersChance
from games.models import Match, Seat

WAIT_FOR_VALUES = timedelta(seconds=4)

seeds: Random = SystemRandom()


def new_seed() -> str:
    return seeds.randbytes(32).hex()


def values(seats: Sequence[Seat]) -> list[str]:
    return [seat.own_value for seat in seats]


def chance(match: Match, seats: Sequence[Seat], round_number: int, seed: str = "") -> Random:
    return DealersChance(seed or match.seed, values(seats), round_number)


def first_deal_at(match: Match, seats: Sequence[Seat]) -> datetime:
    """When the first deal is due.

    A browser can send its value only after it has seen the seed's hash, so the deal waits briefly.
    """
    assert match.started_at
    return match.started_at + WAIT_FOR_VALUES * any(seat.owes_value for seat in seats)
