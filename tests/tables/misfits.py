"""Bots that go wrong, where a worker process can import them without Django."""

import os
import time

from games.hearts.state import PassCards


def raises(view, rng):
    raise KeyError(view.hand)


def dies(view, rng):
    os._exit(1)


def hangs(view, rng):
    time.sleep(600)


def cheats(view, rng):
    return PassCards(view.hand[:2])
