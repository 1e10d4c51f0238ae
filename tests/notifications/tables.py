from games.models.sources import Source
from tests.helpers import create

HOUR, DAY = 60 * 60, 24 * 60 * 60


def challenge(host, guest, **spec):
    return create("rps", [host, None], Source.CHALLENGE, reserved=(guest,), **spec)


def duel(first, second, **spec):
    """Both are on turn. The first hasn't been waiting for the table, so that is their only news."""
    return create("rps", [second, first], **spec)
