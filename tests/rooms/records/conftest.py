import pytest

from games.rooms import hosting, services
from tests.rooms.helpers import first_seat_always_wins, play_hand, shove, started_room


def stay(view):
    return view.offer.stay


@pytest.fixture
def evening(ann, bob, cyd, monkeypatch):
    """A closed, private cash room with three hands, a rebuy and a leaver. Ann wins every hand.

    1. Everyone checks it down. Cyd then leaves, with 1,980.
    2. Ann and Bob go all-in, and Bob buys 2,000 more.
    3. They check it down.
    """
    first_seat_always_wins(monkeypatch)
    room = started_room(ann, bob, cyd)
    hosting.pause(room, ann)
    play_hand(room, stay)
    services.leave(room, cyd)
    hosting.resume(room, ann)
    play_hand(room, stay, Ann=shove)
    services.buy(room, bob)
    hosting.close(room, ann)
    play_hand(room, stay)
    return room


@pytest.fixture
def tournament(ann, bob, cyd, monkeypatch):
    """A public tournament that has ended. Ann won it in one hand, and the others share second."""
    first_seat_always_wins(monkeypatch)
    room = started_room(ann, bob, cyd, kind="tournament", entry_closes_after_level=0, private=False)
    play_hand(room, shove)
    return room
