"""A round's score the first time and this time."""

from random import Random
from typing import Any, NamedTuple

from games.engine.rules import AnyRules, NewRound
from games.models import Match
from games.practice.models import Practice
from games.records.rounds import read_round, state_at


class Comparison(NamedTuple):
    """What the round added to the seat's score. None where it wasn't played to its end."""

    first: int | None
    now: int | None


def compare(practice: Practice, match: Match, position: int) -> Comparison | None:
    """`match` is the practice match, as its viewer last read it."""
    if practice.first_try is None:
        return None
    return Comparison(
        round_score(practice.first_try, practice.first_round, position),
        round_score(match, practice.compared_round, position),
    )


def round_score(match: Match, number: int, position: int) -> int | None:
    rules, past = match.game.rules, read_round(match, list(match.seats.all()), number)
    if not is_round_over(rules, past.after):
        return None
    return rules.scores(past.after)[position] - rules.scores(state_at(match, past, 0))[position]


def is_round_over(rules: AnyRules, state: Any) -> bool:
    """Whether nobody is to move, and the dealer has nothing left to do but open the next round."""
    if rules.waiting(state):
        return False
    return rules.is_over(state) or isinstance(rules.deal(state, Random())[0], NewRound)
