from games.models.sources import Source
from tests.helpers import create

HOUR, DAY = 60 * 60, 24 * 60 * 60


def challenge(host, guest, **spec):
    return create("rps", [host, None], Source.CHALLENGE, reserved=(guest,), **spec)


def duel(first, second, **spec):
    """A match in which both are on turn. The first player's only notification is of that turn."""
    return create("rps", [second, first], **spec)
