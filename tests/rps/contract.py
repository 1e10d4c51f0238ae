from dataclasses import replace

from games.rps.state import Sign


def disguise(state, viewer, rng):
    hidden = [
        rng.choice(list(Sign)) if choice and seat != viewer else choice
        for seat, choice in enumerate(state.hidden)
    ]
    return replace(state, hidden=tuple(hidden))
