"""Reads a stored match round by round. Its facts are applied, but not checked against the rules."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from games.engine.rules import Fact, NewRound
from games.models import Match, Seat
from games.tables.ledger import Ledger


class PastRound(NamedTuple):
    number: int
    before: Any
    facts: list[Fact]
    after: Any


def past_rounds(match: Match, seats: Sequence[Seat], numbers: range) -> Iterator[PastRound]:
    """Yield these rounds, each with the state before and after it.

    Earlier rounds usually aren't read, so the first `before` may be only the game's starting state.
    """
    rules = match.game.rules
    rounds: list[list[Fact]] = []
    first = 1 if rules.needs_whole_match else numbers.start
    for fact in Ledger(match, seats).read(first, numbers.stop - 1):
        if isinstance(fact, NewRound):
            rounds.append([])
        rounds[-1].append(fact)
    state = rules.start(match.options, match.seat_count)
    for number, facts in enumerate(rounds, first):
        before, state = state, rules.after(state, facts)
        if number in numbers:
            yield PastRound(number, before, facts, state)


def read_round(match: Match, seats: Sequence[Seat], number: int) -> PastRound:
    [past] = past_rounds(match, seats, range(number, number + 1))
    return past


def all_rounds(match: Match) -> range:
    return range(1, match.round_count + 1)


def steps(facts: Sequence[Fact]) -> list[list[Fact]]:
    """A round's facts, grouped into the deal and then each move with what followed from it."""
    grouped = [[facts[0]]]
    for fact in facts[1:]:
        if fact.starts_step(grouped[-1][-1]):
            grouped.append([])
        grouped[-1].append(fact)
    return grouped


def up_to(facts: Sequence[Fact], step: int) -> list[Fact]:
    """A round's facts up to and including this step. Step 0 is the deal."""
    return list(chain(*steps(facts)[: step + 1]))


def state_at(match: Match, past: PastRound, step: int) -> Any:
    return match.game.rules.after(past.before, up_to(past.facts, step))
