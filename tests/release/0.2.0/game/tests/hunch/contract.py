from dataclasses import replace

from games.engine.cards import DECK


def disguise(state, viewer, rng):
    hands = [
        hand if state.is_done or seat == viewer else (rng.choice(DECK),)
        for seat, hand in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands))
