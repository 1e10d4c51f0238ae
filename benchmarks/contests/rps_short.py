"""The expert in matches of best of three, against simulated people."""

from collections import deque
from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from contests import Estimate, play_all
from contests.rps_people import CROWDS
from games.rps.expert import FIRST_ROUNDS, MOST_MATCHES, BriefedView, expert, read
from games.rps.expert.circle import SIGNS
from games.rps.expert.reader import Rounds
from games.rps.rules import RULES, winner
from games.rps.state import SEATS, RpsOptions, Sign, Throw
from games.rps.view import View

STRANGERS = 400
REGULARS = 12
"""Regulars for each of `--games`. Each plays `MOST_MATCHES` unscored, and then as many scored."""
KNOWING = "knowing"


class Visit(NamedTuple):
    crowd: str
    seed: int
    unscored: int
    scored: int


Opponent = Callable[[View, BriefedView, Random], Sign]
"""An opponent. It is given its own view, and the expert's."""


def knowing(own: View, experts: BriefedView, rng: Random) -> Sign:
    """Runs the expert's code, and beats its answer. It can't know which throws are left to luck."""
    answer = read(experts).answer
    return SIGNS[answer].beaten_by if answer else rng.choice(own.legal)


def someone(crowd: str, rng: Random) -> Opponent:
    if crowd == KNOWING:
        return knowing
    person = CROWDS[crowd](rng)
    return lambda own, experts, rng: person.throw(own, rng)


def play_match(opponent: Opponent, earlier: tuple[Rounds, ...], rng: Random) -> tuple[bool, Rounds]:
    """Returns whether the expert won, and the rounds to brief it with later."""
    state = RULES.start(RpsOptions(), SEATS)
    while not RULES.is_over(state):
        state = RULES.after(state, RULES.deal(state, rng))
        view = BriefedView(**vars(RULES.view(state, 0)), earlier=earlier)
        throws = expert(view, rng), Throw(opponent(RULES.view(state, 1), view, rng))
        for seat, throw in enumerate(throws):
            state = RULES.after(state, RULES.play(state, seat, throw))
    rounds = tuple((each.choices[0], each.choices[1]) for each in state.played[:FIRST_ROUNDS])
    return winner(state) == 0, rounds


def play(visit: Visit) -> float:
    """The percentage of one person's scored matches that the expert wins."""
    rng = Random(str(visit))
    opponent, results = someone(visit.crowd, rng), []
    earlier: deque[Rounds] = deque(maxlen=MOST_MATCHES)
    for _ in range(visit.unscored + visit.scored):
        won, rounds = play_match(opponent, tuple(earlier), rng)
        results.append(won)
        earlier.append(rounds)
    return 100 * fmean(results[visit.unscored :])


def against(first: Visit, people: int, jobs: int) -> Estimate:
    """One person's matches aren't independent, so each person is one sample."""
    visits = [first._replace(seed=first.seed + number) for number in range(people)]
    return Estimate.of(play_all(play, visits, first.crowd, jobs))


def run(games: int, seed: int, jobs: int) -> dict[str, Any]:
    print("The percentage of best-of-three matches that the expert wins against simulated people")
    print(f"{'':16}{'First match':>18}{f'After {MOST_MATCHES} matches':>18}")
    figures = {}
    for crowd in [*CROWDS, KNOWING]:
        first = against(Visit(crowd, seed, 0, 1), games * STRANGERS, jobs)
        later = against(Visit(crowd, seed, MOST_MATCHES, MOST_MATCHES), games * REGULARS, jobs)
        print(f"{crowd:16}{first!s:>18}{later!s:>18}")
        figures[crowd] = {
            "first": round(first.mean, 2),
            "first_error": round(first.error, 2),
            "later": round(later.mean, 2),
            "later_error": round(later.error, 2),
        }
    return {
        "best_of_three_percent": figures["studied"]["first"],
        "best_of_three_percent_error": figures["studied"]["first_error"],
        "simulated_people": figures,
    }
