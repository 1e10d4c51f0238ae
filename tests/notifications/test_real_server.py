import signal
import subprocess
import time

from tests.notifications.push_service import Device, PushService
from tests.notifications.tables import DAY, HOUR
from tests.program import Program
from tests.server import HUNG_SECONDS, MANAGE, QuickServer, wait_until

HEARTBEAT = "from games.tables.outages import record_heartbeat; record_heartbeat()"


def finish_jobs(server):
    """A push whose job is cut short is rightly sent again."""
    waiting = "SELECT id FROM games_job WHERE NOT is_periodic"
    with server.database() as database:
        wait_until(lambda: not database.execute(waiting).fetchall())


def manage(server, *args):
    subprocess.run([*MANAGE, *args], env=server.env, check=True, timeout=HUNG_SECONDS)


def test_a_slow_match_across_a_killed_server_a_restore_and_a_moved_clock(tmp_path):
    clock = tmp_path / "clock"
    clock.write_text("0")

    def new_server(name, service):
        (tmp_path / name).mkdir()
        settings = {"CARDSITE_PUSH_SERVICES": service.origin, "no_proxy": "127.0.0.1"}
        server = QuickServer(tmp_path / name, CLOCK_FILE=str(clock), **settings)
        server.env["DJANGO_SETTINGS_MODULE"] = "tests.notifications.clock_settings"
        return server

    def move_clock(seconds):
        draft = tmp_path / "draft"
        draft.write_text(str(int(clock.read_text()) + seconds))
        draft.replace(clock)

    def expect_pushes(device, *kinds):
        for _ in range(120):
            if len(device.requests) < len(kinds):
                time.sleep(0.25)
                move_clock(1)  # So that the server's waits pass quickly.
        assert device.kinds == list(kinds)

    def throw(player, sign):
        turn = player.call(f"matches/{match}/")[1]["turn"]
        move = {"turn": turn, "move": {"choice": sign}}
        assert player.call(f"matches/{match}/moves/", move)[0] == 200

    with PushService() as service:
        server = new_server("first", service)
        with server:
            ann, bob = Program(server, "Ann"), Program(server, "Bob")
            anns_phone, bobs_phone = Device(service), Device(service)
            ann.call("notifications/push/", anns_phone.subscription)
            bob.call("notifications/push/", bobs_phone.subscription)
            table = {"game": "rps", "options": {"wins": 1}, "clock": DAY}
            match = ann.call("matches/", table)[1]["id"]
            bob.call(f"matches/{match}/join/", {})
            expect_pushes(anns_phone, "table_filled")
            expect_pushes(bobs_phone, "your_turn")
            throw(ann, "rock")
            throw(bob, "rock")
            expect_pushes(anns_phone, "table_filled", "your_turn")
            expect_pushes(bobs_phone, "your_turn", "your_turn")

            # An outage of 23 hours is given back, so nobody's time is low.
            finish_jobs(server)
            server.stop(signal.SIGKILL)
            move_clock(23 * HOUR)
            server.start()
            throw(ann, "rock")
            throw(bob, "rock")
            expect_pushes(anns_phone, "table_filled", "your_turn", "your_turn")
            expect_pushes(bobs_phone, "your_turn", "your_turn", "your_turn")
            throw(ann, "paper")
            finish_jobs(server)

        # The site moves by a backup. A heartbeat says that it was up for the next 20 hours.
        moved = ann.server = bob.server = new_server("second", service)
        manage(server, "backup", tmp_path / "backup")
        manage(moved, "restore", tmp_path / "backup")
        move_clock(20 * HOUR)
        manage(moved, "shell", "-c", HEARTBEAT)
        with moved:
            expect_pushes(bobs_phone, *["your_turn"] * 3, "time_low")
            throw(bob, "rock")
            expect_pushes(bobs_phone, *["your_turn"] * 3, "time_low", "result")
            expect_pushes(anns_phone, "table_filled", "your_turn", "your_turn", "result")
    assert len({each.headers["Authorization"].split("k=")[-1] for each in service.requests}) == 1
    assert server.log.read_text() + moved.log.read_text() == ""
