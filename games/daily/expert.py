"""The expert's score in the player's seat. It plays in memory, so it leaves no match to read."""

from collections.abc import Callable
from random import Random

from games import workers
from games.daily.answers import Position
from games.daily.models import Day
from games.daily.terms import LEVEL, OPTIONS, OWN_SEAT
from games.engine.chance import DealersChance
from games.hearts.rules import RULES
from games.hearts.state import SEATS, Move
from games.jobs import task
from games.transactions import release_database, writing

LONGEST_THOUGHT = 300
"""In seconds. It is long because no table is waiting, and it may be queued behind a review."""


def play_day(day: Day, answer: Callable[[Position], Move]) -> list[int]:
    """The points in each deal for the player's seat, when `answer` moves for all four."""
    seed, state, points = day.seed, RULES.start(OPTIONS, SEATS), []
    while not RULES.is_over(state):
        chance = DealersChance(seed, [""] * SEATS, state.number + 1)
        state = RULES.after(state, RULES.deal(state, chance))
        while not state.is_done:
            seat = min(RULES.waiting(state))
            move = answer(Position.seen(day, RULES.view(state, seat)))
            state = RULES.after(state, RULES.play(state, seat, move))
        points.append(state.points[OWN_SEAT])
    return points


@task()
def score_expert(date: str) -> None:
    """Work out the expert's score. Its moves are stored, so an interrupted run can carry on."""
    if day := Day.objects.filter(date=date, expert_deals__isnull=True).first():
        points = play_day(day, lambda position: position.recall() or _think(position))
        with writing():
            Day.objects.filter(date=date).update(expert_deals=points)


def _think(position: Position) -> Move:
    bot, chance = RULES.bots[LEVEL], Random(position.seed)
    release_database()
    return position.settle(workers.COACHES.run(bot, position.view, chance, seconds=LONGEST_THOUGHT))
