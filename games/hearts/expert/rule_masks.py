"""A table's options, as the cards that each rule applies to."""

from functools import cache
from typing import NamedTuple

from games.hearts.expert.masks import HEARTS, JACK, PENALTIES, QUEEN, Mask
from games.hearts.options import HeartsOptions
from games.hearts.state import TRICKS
from games.hearts.turns import SIMPLE_TRICKS_WITHOUT_HEARTS


class RuleMasks(NamedTuple):
    queen: Mask
    """Empty where she is an ordinary card, and likewise the jack."""
    jack: Mask
    breakers: Mask
    """The cards that break hearts."""
    barred_leads: tuple[Mask, ...]
    """For each trick, unless hearts are broken or the hand has nothing else."""
    barred_discards: tuple[Mask, ...]
    has_moon: bool


@cache
def rule_masks(options: HeartsOptions) -> RuleMasks:
    if options.simple:
        barred = _for_tricks(SIMPLE_TRICKS_WITHOUT_HEARTS, HEARTS)
        return RuleMasks(0, 0, 0, barred, barred, has_moon=False)
    return RuleMasks(
        queen=QUEEN,
        jack=JACK if options.jack_of_diamonds else 0,
        breakers=PENALTIES if options.queen_breaks_hearts else HEARTS,
        barred_leads=_for_tricks(TRICKS, HEARTS),
        barred_discards=_for_tricks(0 if options.first_trick_points else 1, PENALTIES),
        has_moon=True,
    )


def _for_tricks(count: int, cards: Mask) -> tuple[Mask, ...]:
    return (cards,) * count + (0,) * (TRICKS - count)
