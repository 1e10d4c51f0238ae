"""How bad each ending of a deal is for one seat."""

from math import exp, sqrt

from games.hearts.state import SEATS
from games.hearts.view import View

Points = tuple[int, ...]

MATCH_POINTS = 40
"""What winning the match is worth."""
POINTS_A_DEAL = 10
"""About how much nearer to a target each deal takes the highest total."""


def against_the_table(points: Points, seat: int) -> float:
    """Points above the table's average, so that a moon counts for its shooter."""
    return points[seat] - sum(points) / SEATS


class Stakes(dict[Points, float]):
    """The cost of each ending, worked out when it is first looked up."""

    def __init__(self, view: View, seat: int) -> None:
        self.seat, self.options, self.number = seat, view.options, view.number
        self.earlier = [total - now for total, now in zip(view.totals, view.points, strict=True)]

    def __missing__(self, points: Points) -> float:
        cost = against_the_table(points, self.seat)
        if not self.options.single_deal:
            cost -= MATCH_POINTS * self._chance_of_winning(points)
        self[points] = cost
        return cost

    def _chance_of_winning(self, points: Points) -> float:
        totals = [before + now for before, now in zip(self.earlier, points, strict=True)]
        least, to_go = min(totals), self._points_to_go(totals)
        if to_go <= 0:
            return (totals[self.seat] == least) / totals.count(least)
        # A lead counts for less the longer there is to go, as luck adds up by its square root.
        luck = 2 * sqrt(to_go + 10)
        chances = [exp((least - total) / luck) for total in totals]
        return chances[self.seat] / sum(chances)

    def _points_to_go(self, totals: list[int]) -> int:
        if deals := self.options.deal_count:
            return (deals - self.number) * POINTS_A_DEAL
        return self.options.target - max(totals)
