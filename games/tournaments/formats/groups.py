"""Who sits with whom in a league at tables of three or more.

No quick method is known that always finds the fewest repeated meetings, so this is a tabu search.
It seats people in the order of their points, and then swaps them between tables.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random

MOST_SWAPS = 600
RESTING_SWAPS = 3
"""A moved player stays put for up to this many swaps, so that the search can't go in circles."""

Cost = tuple[int, float]
"""The number of repeated meetings, and then how widely the points at each table are spread."""


def sizes(people: int, tables: int) -> list[int]:
    """The number of people at each table.

    They are spread as evenly as possible, as are the bots.
    """
    return [people // tables + (at < people % tables) for at in range(tables)]


def swiss(
    points: Mapping[int, float], met: Mapping[int, Counter[int]], tables: int, rng: Random
) -> list[list[int]]:
    """Seat the players with the fewest repeated meetings, and then with the closest points.

    `points` holds the players of this round, with the leader first.
    """
    seating = _Seating(points, met, tables)
    best, least = dict(seating.table_of), seating.cost
    rests_until = dict.fromkeys(points, 0)
    for step in range(MOST_SWAPS):
        if not (clashing := seating.clashing()):
            break
        rested = [each for each in points if rests_until[each] <= step]
        rng.shuffle(rested)
        one = rng.choice(clashing)
        if (other := seating.best_swap(one, rested)) is not None:
            seating.swap(one, other)
            rests_until[one] = rests_until[other] = step + 1 + rng.randint(0, RESTING_SWAPS)
        if seating.cost < least:
            best, least = dict(seating.table_of), seating.cost
    seating.restore(best)
    seating.polish()
    groups = [[each for each in points if seating.table_of[each] == at] for at in range(tables)]
    return sorted(groups, key=lambda group: -sum(points[each] for each in group) / len(group))


class _Seating:
    def __init__(
        self, points: Mapping[int, float], met: Mapping[int, Counter[int]], tables: int
    ) -> None:
        self.points, self.sizes = points, sizes(len(points), tables)
        self.met = {one: {other: met[one][other] for other in points} for one in points}
        in_order = [at for at, size in enumerate(self.sizes) for _ in range(size)]
        self.restore(dict(zip(points, in_order, strict=True)))

    def restore(self, table_of: dict[int, int]) -> None:
        self.table_of = table_of
        self.sums = [0.0] * len(self.sizes)
        self.clashes = {each: [0] * len(self.sizes) for each in table_of}
        """How often each person has met those at each table."""
        for person, table in table_of.items():
            self._count(person, table, 1)

    @property
    def cost(self) -> Cost:
        """The spread is the tables' variance, without the part that no seating can change."""
        repeats = sum(self.clashes[person][table] for person, table in self.table_of.items())
        spread = -sum(total**2 / size for total, size in zip(self.sums, self.sizes, strict=True))
        return repeats // 2, spread

    def clashing(self) -> list[int]:
        return [person for person, table in self.table_of.items() if self.clashes[person][table]]

    def best_swap(self, one: int, candidates: list[int]) -> int | None:
        others = (each for each in candidates if self.table_of[each] != self.table_of[one])
        return min(others, key=lambda other: self._change(one, other), default=None)

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for person, old, new in ((one, here, there), (other, there, here)):
            self._count(person, old, -1)
            self._count(person, new, 1)
            self.table_of[person] = new

    def polish(self) -> None:
        """Make every swap that lowers the cost, until none does."""
        people, has_improved = list(self.points), True
        while has_improved:
            has_improved = False
            for one in people:
                other = self.best_swap(one, people)
                if other is not None and self._change(one, other) < (0, -1e-6):
                    self.swap(one, other)
                    has_improved = True

    def _change(self, one: int, other: int) -> Cost:
        here, there = self.table_of[one], self.table_of[other]
        mine, theirs = self.clashes[one], self.clashes[other]
        repeats = mine[there] - mine[here] + theirs[here] - theirs[there] - 2 * self.met[one][other]
        gain = self.points[other] - self.points[one]
        spread = gain * (2 * self.sums[there] - gain) / self.sizes[there]
        return repeats, spread - gain * (2 * self.sums[here] + gain) / self.sizes[here]

    def _count(self, person: int, table: int, sign: int) -> None:
        self.sums[table] += sign * self.points[person]
        for other, times in self.met[person].items():
            if times:
                self.clashes[other][table] += sign * times
