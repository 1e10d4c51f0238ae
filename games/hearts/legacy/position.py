"""Where a play-out starts: the cards that everyone has seen, as masks."""

from typing import NamedTuple

from games.hearts.expert.masks import BITS, SUIT_OF, Mask, mask_of
from games.hearts.expert.rule_masks import RuleMasks, rule_masks
from games.hearts.scoring import best_play
from games.hearts.state import SEATS
from games.hearts.view import View


class Position(NamedTuple):
    rules: RuleMasks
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
        rule_masks(view.options),
        seat,
        tricks_done=len(view.tricks),
        taken=tuple(taken),
        trick=mask_of(play.card for play in view.trick),
        best=BITS[best.card] if best else 0,
        winner=best.seat if best else seat,
        shown_voids=shown_voids,
    )
