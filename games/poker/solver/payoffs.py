"""What a seat plays for: chips, or its place at the end of a match."""

from collections.abc import Callable, Sequence

Worth = Callable[[Sequence[float], int], float]
"""A function that says what everyone's stacks are worth to one seat."""


def chips(stacks: Sequence[float], seat: int) -> float:
    return stacks[seat]


def places(stacks: Sequence[float], seat: int) -> float:
    """How many seats this one can expect to finish above, by the independent chip model.

    Every place counts the same. In that model, one player outlasts another in proportion to their
    two stacks, whatever the rest hold.
    """
    own, others = stacks[seat], (stack for other, stack in enumerate(stacks) if other != seat)
    return sum(own / (own + other) if other else 1 for other in others)


def risk(stacks: Sequence[float], seat: int, rival: int, stake: float) -> float:
    """The ratio of what losing a stake to a rival costs in `places`, to what winning it gains."""
    stake = min(stake, stacks[seat], stacks[rival])

    def after(won: float) -> float:
        moved = list(stacks)
        moved[seat], moved[rival] = moved[seat] + won, moved[rival] - won
        return places(moved, seat)

    return (after(0) - after(-stake)) / (after(stake) - after(0))
