"""A first try is a match between the solver and the puzzle. The audit rates them all again."""

from games.engine.skill import MODEL, POINTS_PER_MU, Entry, Skill, derive
from games.puzzles.models import Attempt, Puzzle, Solver

HEAD_START = 200
"""An obvious puzzle starts this many points below a new solver, and any other this many above."""


def first_skill(is_obvious: bool) -> Skill:
    return Skill(mu=MODEL.mu + (-HEAD_START if is_obvious else HEAD_START) / POINTS_PER_MU)


def rate(attempt: Attempt, solver: Solver, puzzle: Puzzle) -> None:
    """Bring all three up to date, without saving them."""
    skills, when = {0: solver.skill, 1: puzzle.skill}, attempt.created_at
    places = (1, 2) if attempt.was_right else (2, 1)
    change, _ = derive([[Entry(n, n, place, when) for n, place in enumerate(places)]], skills)
    attempt.rating_before, attempt.rating_after = change.before, change.after
    for side, rated in enumerate([solver, puzzle] if attempt.rates_puzzle else [solver]):
        rated.skill = skills[side]
        rated.tries += 1
        rated.right += attempt.was_right
