import signal

from tests.program import Program, read_until
from tests.server import QuickServer, run


def play_the_day(program):
    """Play the day's deal with the most passive moves.

    Returns the API's view of the day afterwards.
    """
    _, match = program.call("daily/", method="POST")
    path, played = f"matches/{match['id']}/", set()

    def needs_me(seen):
        return seen["status"] != "playing" or (seen["default_move"] and seen["turn"] not in played)

    with program.watch(match["id"]) as socket:
        while (seen := read_until(socket, needs_me))["status"] == "playing":
            played.add(seen["turn"])
            move = {"turn": seen["turn"], "move": seen["default_move"]}
            assert program.call(f"{path}moves/", move)[0] == 200
    return program.call("daily/")[1]


def test_two_accounts_that_make_the_same_moves_on_either_side_of_a_restart_score_the_same(tmp_path):
    with QuickServer(tmp_path) as server:
        before = play_the_day(Program(server, "Ann"))
        server.stop(signal.SIGKILL)
        server.start()
        after = play_the_day(Program(server, "Bob"))
    assert before["progress"] == after["progress"] == "finished"
    own = [[deal["points"] for deal in day["deals"]] for day in (before, after)]
    assert own[0] == own[1]
    listed = [(row["rank"], row["name"], row["points"]) for row in after["results"]]
    assert listed == [(1, "Ann", sum(own[0])), (1, "Bob", sum(own[0]))]
    assert run("audit", data=server.data).returncode == 0
