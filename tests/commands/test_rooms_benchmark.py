import json

from tests.server import benchmark


def test_a_later_hand_of_a_room_takes_no_more_queries():
    """The times aren't tested, but the exit status must follow them."""
    done = benchmark("rooms", "--database=sqlite", "--late-hand=22", "--hands=3")
    assert done.stdout, done
    found = json.loads(done.stdout.splitlines()[-1])
    assert done.returncode == (found["worst_growth"] > 1.3)
    assert found["sqlite"].keys() == {"move", "last_move", "page"}
    for cost in found["sqlite"].values():
        early, late = cost["queries"]
        assert 0 < late <= early
