"""The built-in opponents."""

from collections import defaultdict
from random import Random

from games.rps.state import Sign, Throw
from games.rps.view import View

HABIT = 0.6
SURPRISE = 0.1
MEMORY = 0.9
"""The factor by which a round's evidence fades with each later round."""


def easy(view: View, rng: Random) -> Throw:
    """Plays with a habit that can be spotted: it tends to repeat a winning sign, and otherwise
    moves on.
    """
    if not view.played or rng.random() > HABIT:
        return Throw(rng.choice(view.legal))
    assert view.seat is not None
    last = view.played[-1]
    own = last.choices[view.seat]
    return Throw(own if last.winner == view.seat else own.beaten_by)


def medium(view: View, rng: Random) -> Throw:
    """Expects whatever the opponent threw after earlier rounds like the last one, and beats it."""
    if not view.played or rng.random() < SURPRISE:
        return Throw(rng.choice(view.legal))
    assert view.seat is not None
    opponent = 1 - view.seat
    last = view.played[-1].choices
    expected: dict[Sign, float] = defaultdict(float)
    for age, (after, before) in enumerate(
        zip(view.played[::-1], view.played[-2::-1], strict=False)
    ):
        alike = sum(then == now for then, now in zip(before.choices, last, strict=True))
        expected[after.choices[opponent]] += 8**alike * MEMORY**age
    likeliest = max(Sign, key=lambda sign: (expected[sign], rng.random()))
    return Throw(likeliest.beaten_by)
