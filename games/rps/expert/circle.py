"""Signs as points on a circle, a third of a turn apart.

That makes a mix of signs one complex number, which leans toward the commonest of them, and makes
"the sign that beats it" a multiplication.
"""

from math import sqrt

from games.rps.state import Sign

TURN = complex(-1 / 2, sqrt(3) / 2)
"""Multiplying a sign by this gives the sign that beats it."""
POINTS = {Sign.ROCK: 1 + 0j, Sign.PAPER: TURN, Sign.SCISSORS: TURN.conjugate()}
SIGNS = {point: sign for sign, point in POINTS.items()}
ROUNDING = 1e-9


def commonest(mix: complex) -> complex:
    """The point that the mix leans toward, or zero if it is even."""
    if abs(mix) < ROUNDING:
        return 0j
    if 2 * mix.real > abs(mix):
        return 1 + 0j
    return TURN if mix.imag > 0 else TURN.conjugate()


def best_answer(mix: complex) -> complex:
    """The point with the most wins less losses against the mix, or zero if all do alike."""
    return commonest(mix * 1j)


def gain(mine: complex, theirs: complex) -> float:
    """One for a win, minus one for a loss."""
    return (mine * theirs.conjugate()).imag / TURN.imag
