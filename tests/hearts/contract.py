from dataclasses import replace

from games.engine.cards import DECK
from games.hearts.state import TWO_OF_CLUBS


def disguise(deal, viewer, rng):
    """Shuffle the other hands together, and make up the passes that the viewer hasn't seen."""
    others = [seat for seat in range(4) if seat != viewer]
    # Who holds the two of clubs is shown by whose lead it is, once the passing is done.
    stays = () if deal.is_passing else (TWO_OF_CLUBS,)
    pool = [card for seat in others for card in deal.hands[seat] if card not in stays]
    rng.shuffle(pool)
    hands, passes = list(deal.hands), list(deal.passes)
    for seat in others:
        hands[seat] = tuple(card if card in stays else pool.pop() for card in hands[seat])
        if passes[seat] and (
            viewer is None or deal.is_passing or seat != deal.passing.giver(viewer)
        ):
            passes[seat] = tuple(rng.sample(DECK, 3))
    return replace(deal, hands=tuple(hands), passes=tuple(passes))
