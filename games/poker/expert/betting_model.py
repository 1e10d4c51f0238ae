"""The expert's model of how a sensible player bets.

A hand's *height* is its percentile in its holder's range, from 0 for the worst to 1 for the best.
"""

from math import tanh

from games.poker.expert.deeds import Deed
from games.poker.variants import Stage

STEPS = 100
SHORT_STACK = 12
"""In big blinds. With a stack this short, any raise commits the player, so it may as well be
all-in."""
OVERBET = 3
"""In pots. A bet this large is as likely to be reckless as to show a great hand."""
BET_SHARE, BET_BLUFFS = 0.36, 0.12
RAISE_SHARE, RAISE_BLUFFS = 0.13, 0.02
FOLLOW_THROUGH = 0.5
"""How often the last raiser bets the next round with nothing (a continuation bet)."""
RESTEALS = 0.14
"""How often a first raise is re-raised as a bluff."""
SLOW_PLAYS, CHECKS_TO_THE_RAISER = 0.2, 0.35
STRAY_CALLS, FLAT_CALLS = 0.05, 0.5
MOST_FOLDS = 0.88
MOST_OPENED = 0.98
RESPECT = 0.28
"""A raise risks the call too, so it takes more folds than a bet does to break even."""
TIMIDITY = 0.2
"""After the first round most hands have missed, so more of them fold than the pot odds require."""


def opening_share(others: int, ante_factor: float = 1) -> float:
    """The share of hands worth a first raise with this many players to get past.

    Antes leave more to steal, but also give the others a better price to call.
    """
    return float(min(MOST_OPENED, 0.9 / others**0.92 * ante_factor**0.5))


def pushing_share(others: int, blinds_deep: float) -> float:
    return float(min(1, 1.85 / blinds_deep**0.5 / others**0.8))


def folding_height(odds: float, others: int, stage: Stage, raises: int) -> float:
    """The height below which hands fold at these pot odds, chosen so that a bluff breaks even."""
    if raises > 1:
        odds += RESPECT * (1 - odds)
    elif stage is not Stage.FIRST_BETS:
        odds += TIMIDITY * (1 - odds)
    return float(min(MOST_FOLDS, odds ** (others**-0.5)))


def likelihoods(deed: Deed) -> list[float]:
    """The likelihood that a hand would have taken this action, for each of `STEPS` + 1 heights."""
    if deed.verb == "check":
        return _soft_step(
            1 - BET_SHARE, 1, CHECKS_TO_THE_RAISER if deed.is_before_lead else SLOW_PLAYS
        )
    if deed.verb == "call":
        opening = opening_share(deed.others, deed.ante_factor)
        edge = (1 - opening) / 2 if deed.is_unopened else None
        stays = _soft_step(
            edge or folding_height(deed.size, deed.others, deed.stage, deed.raises), STRAY_CALLS, 1
        )
        holds_back = _soft_step(1 - RAISE_SHARE, 1, FLAT_CALLS)
        return [first * second for first, second in zip(stays, holds_back, strict=True)]
    share, bluffs = _raising(deed)
    return _soft_step(1 - share, bluffs, 1)


def _raising(deed: Deed) -> tuple[float, float]:
    """The share of hands that raise for value, and how often each of the others raises as a
    bluff."""
    if deed.is_unopened and deed.blinds_deep <= SHORT_STACK:
        return pushing_share(deed.others, deed.blinds_deep), RAISE_BLUFFS
    crowd = deed.others**0.5
    if deed.size > OVERBET:
        return RAISE_SHARE / crowd, BET_BLUFFS / crowd
    if deed.is_unopened:
        return 0.5 * opening_share(deed.others, deed.ante_factor), BET_BLUFFS / deed.others
    share, bluffs = (RAISE_SHARE, RAISE_BLUFFS) if deed.raises else (BET_SHARE, BET_BLUFFS)
    if deed.has_lead and not deed.raises:
        bluffs = FOLLOW_THROUGH
    if deed.stage is Stage.FIRST_BETS and deed.raises == 1:
        bluffs = RESTEALS / crowd
    return share * 1.7 / (1 + deed.size) / crowd, bluffs / crowd / max(1, deed.raises)


def _soft_step(edge: float, below: float, above: float) -> list[float]:
    """A smoothed step from `below` to `above` at `edge`.

    Players draw the line in different places.
    """
    width = 0.01 + 0.5 * edge * (1 - edge)
    return [
        below + (above - below) * (1 + tanh(((step + 0.5) / STEPS - edge) / width)) / 2
        for step in range(STEPS + 1)
    ]
