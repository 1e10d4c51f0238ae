"""The cards that a seat can't be holding, going by the rules alone."""

from games.hearts.expert.masks import BITS, EVERY_CARD, SUIT_OF, Mask, mask_of
from games.hearts.expert.rule_masks import rule_masks
from games.hearts.state import SEATS
from games.hearts.view import View


def ruled_out(view: View) -> list[Mask]:
    """For each seat. It follows from the viewer's own pass, and from voids and forced plays."""
    out = [
        0 if view.is_passing or view.passing.giver(seat) == view.seat else mask_of(view.passed)
        for seat in range(SEATS)
    ]
    rules, played = rule_masks(view.options), 0
    for number, plays in enumerate([*(trick.plays for trick in view.tricks), view.trick]):
        led = 0
        for play in plays:
            card, barred = BITS[play.card], 0
            if not led:
                led = SUIT_OF[card]
                barred = 0 if played & rules.breakers else rules.barred_leads[number]
            elif not card & led:
                barred = rules.barred_discards[number]
                out[play.seat] |= led
            if card & barred:
                out[play.seat] |= EVERY_CARD ^ barred
            played |= card
    return out
