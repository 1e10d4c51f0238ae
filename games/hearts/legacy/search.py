"""Finding the best plan with a fixed number of play-outs."""

from collections.abc import Sequence
from math import ceil, log2

from games.hearts.legacy.decisions import Decision, Plan


def best_plan(decision: Decision, plans: Sequence[Plan], play_outs: int) -> Plan:
    """Try them all on the same samples, drop the worse half, and go on with the rest."""
    costs = dict.fromkeys(plans, 0.0)
    heats = ceil(log2(len(costs)))
    while len({plan.cards for plan in costs}) > 1:
        _compare(decision, costs, ceil(play_outs / heats / len(costs)))
        better = sorted(costs, key=costs.__getitem__)[: ceil(len(costs) / 2)]
        costs = {plan: costs[plan] for plan in better}
    return next(iter(costs))


def _compare(decision: Decision, costs: dict[Plan, float], samples: int) -> None:
    for _ in range(samples):
        hands = decision.sample()
        for plan in costs:
            costs[plan] += decision.cost(plan, decision.ending(plan, hands))
