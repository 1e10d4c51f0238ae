"""Who plays whom in a league at tables for two. Someone who is left alone has a bye."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from itertools import zip_longest
from threading import Thread

from games.tournaments.formats.results import Outcome, Progress

Pairs = list[list[int]]

NEIGHBOURS = 12
"""How many opponents are tried for each player at first. Matching all 256 would take seconds."""
_BYE = -1
# The costs of a repeat and of an unearned bye. Each outweighs all of a round's smaller costs.
_REPEAT, _UNEARNED_BYE = 10**12, 10**8


def round_robin(progress: Progress, rounds: int) -> Pairs | None:
    """Pair by the circle method, if there are enough rounds for everyone to meet.

    The schedule repeats once they all have. Returns None if entries or withdrawals have spoilt it.
    """
    first = progress.rounds[0].people if progress.rounds else progress.active
    circle = [each for each in progress.entrants if each in first]
    circle += [_BYE] * (len(circle) % 2)
    if rounds < len(circle) - 1 or not progress.active <= set(first):
        return None
    cycle, turn = divmod(len(progress.rounds), len(circle) - 1)
    fixed, *others = circle
    circle = [fixed, *others[turn:], *others[:turn]]
    facing = ((circle[at], circle[-1 - at]) for at in range(len(circle) // 2))
    groups = [[each for each in pair if each in progress.active] for pair in facing]
    pairs = [group for group in groups if len(group) == 2]
    alone = [group for group in groups if len(group) == 1]
    met = progress.meetings()
    if len(alone) > 1 or any(met[one][other] > cycle for one, other in pairs):
        return None
    return pairs + alone if all(each in _due_a_bye(progress) for [each] in alone) else None


def swiss(progress: Progress, points: Mapping[int, float]) -> Pairs:
    """Pair the players with the fewest repeated meetings, and then with the closest points.

    `points` holds the players of this round, with the leader first.
    """
    people, met, width = list(points), progress.meetings(), NEIGHBOURS
    order = {person: at for at, person in enumerate(people)}
    options = {
        one: sorted(_nearest_first(people, at), key=met[one].__getitem__)
        for one, at in order.items()
    }
    byes = _bye_costs(progress, points) if len(people) % 2 else {}
    while True:
        costs = {
            (one, other): _REPEAT * met[one][other] + _gap(points[one], points[other])
            for one in people
            for other in options[one][:width]
        }
        matched = _cheapest_matching(costs | {(each, _BYE): cost for each, cost in byes.items()})
        pairs = [sorted(set(pair) - {_BYE}, key=order.__getitem__) for pair in matched]
        is_whole = sum(map(len, pairs)) == len(people)
        has_repeats = any(met[pair[0]][pair[-1]] for pair in pairs)
        if width >= len(people) or (is_whole and not has_repeats):
            return sorted(pairs, key=lambda pair: (-len(pair), order[pair[0]]))
        width *= 2


@cache
def load_ahead() -> None:
    """Import networkx in the background, so that the start of a round needn't wait for it."""
    Thread(target=import_module, args=["networkx"], name="Import").start()


def _nearest_first(people: list[int], at: int) -> list[int]:
    either_side = zip_longest(reversed(people[:at]), people[at + 1 :])
    return [each for pair in either_side for each in pair if each is not None]


def _gap(one: float, other: float) -> int:
    """The gap in half points, squared so that two small gaps cost less than one large one."""
    return round(2 * (one - other)) ** 2


def _due_a_bye(progress: Progress) -> set[int]:
    """The players who may get the bye. Nobody gets a second before everyone has had one."""
    had = Counter(each.people[0] for each in progress.tables if each.outcome is Outcome.BYE)
    fewest = min(had[each] for each in progress.active)
    return {each for each in progress.active if had[each] == fewest}


def _bye_costs(progress: Progress, points: Mapping[int, float]) -> dict[int, int]:
    """The bye goes to a player with few points, preferably one who played in the last round."""
    played = set(progress.rounds[-1].people) if progress.rounds else progress.active
    lowest = min(points.values())
    return {
        each: _gap(points[each], lowest) + _UNEARNED_BYE * (each not in played)
        for each in sorted(_due_a_bye(progress))
    }


def _cheapest_matching(costs: Mapping[tuple[int, int], int]) -> set[tuple[int, int]]:
    # networkx is imported here, because it would add over 20 MB to a site with no tournament.
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return set(networkx.min_weight_matching(graph))
