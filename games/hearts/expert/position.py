"""The rules in force and the cards on the table, as masks."""

from functools import cache
from typing import NamedTuple

from games.hearts.expert.masks import BITS, HEARTS, JACK, QUEEN, SUIT_OF, Mask, mask_of
from games.hearts.options import HeartsOptions
from games.hearts.scoring import best_play
from games.hearts.state import SEATS, TRICKS
from games.hearts.turns import SIMPLE_TRICKS_WITHOUT_HEARTS
from games.hearts.view import View


class Terms(NamedTuple):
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
def terms(options: HeartsOptions) -> Terms:
    if options.simple:
        barred = _for_tricks(SIMPLE_TRICKS_WITHOUT_HEARTS, HEARTS)
        return Terms(0, 0, 0, barred, barred, has_moon=False)
    return Terms(
        queen=QUEEN,
        jack=JACK if options.jack_of_diamonds else 0,
        breakers=HEARTS | QUEEN if options.queen_breaks_hearts else HEARTS,
        barred_leads=_for_tricks(TRICKS, HEARTS),
        barred_discards=_for_tricks(0 if options.first_trick_points else 1, HEARTS | QUEEN),
        has_moon=True,
    )


def _for_tricks(count: int, cards: Mask) -> tuple[Mask, ...]:
    return (cards,) * count + (0,) * (TRICKS - count)


class Position(NamedTuple):
    terms: Terms
    seat: int
    """Whose turn it is."""
    tricks_done: int = 0
    taken: tuple[Mask, ...] = (0,) * SEATS
    trick: Mask = 0
    best: Mask = 0
    """The card that is taking the trick so far."""
    winner: int = 0
    shown_voids: Mask = 0
    """The suits that somebody has failed to follow."""


def position(view: View, seat: int) -> Position:
    taken, shown_voids = [0] * SEATS, 0
    for trick in view.tricks:
        cards = mask_of(play.card for play in trick.plays)
        taken[trick.winner] |= cards
        if cards & ~(led := SUIT_OF[BITS[trick.plays[0].card]]):
            shown_voids |= led
    best = best_play(view.trick) if view.trick else None
    return Position(
        terms(view.options),
        seat,
        tricks_done=len(view.tricks),
        taken=tuple(taken),
        trick=mask_of(play.card for play in view.trick),
        best=BITS[best.card] if best else 0,
        winner=best.seat if best else seat,
        shown_voids=shown_voids,
    )
