import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.program import Program, read_until
from tests.server import QuickServer, Server, benchmark


@pytest.fixture
def servers(tmp_path, postgresql):
    """Started at the same moment, on a database with no tables."""
    pair = [Server(tmp_path, DATABASE_URL=postgresql, CARDSITE_SECRET_KEY="k" * 50) for _ in "ab"]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, pair))
        assert pair[0].log.read_text() == ""
        yield pair
    finally:
        for server in pair:
            server.stop()


@pytest.mark.postgresql
def test_players_on_two_servers_share_a_table_and_outlast_lost_connections(servers, postgresql):
    ann, bob = Program(servers[0], "Ann"), Program(servers[1], "Bob")
    options = {"game": "hearts", "bots": 2, "seats": 4, "bot_level": "expert", "clock": None}
    match = ann.call("matches/", options)[1]["id"]
    with ann.watch(match) as socket:
        read_until(socket, lambda seen: seen["status"] == "open")
        bob.call(f"matches/{match}/join/", {})
        read_until(socket, lambda seen: [s["to_move"] for s in seen["seats"]] == [1, 1, 0, 0])

        with psycopg.connect(postgresql, autocommit=True) as database:
            assert database.execute("SELECT count(*) FROM hearts_pass").fetchone() == (2,)
            # A change that no server hears of, and then the loss of every connection.
            database.execute("UPDATE games_match SET casual = true, version = version + 1")
            database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        read_until(socket, lambda seen: seen["casual"])
        assert any(bob.call(f"matches/{match}/")[0] == 200 for _ in range(50))
        assert bob.move(match) == 200
        read_until(socket, lambda seen: not seen["seats"][1]["to_move"])

        ann.server = servers[1]
        ann.call(f"tokens/{ann.headers['Authorization'][6:21]}/", method="DELETE")
        with pytest.raises(ConnectionClosed, match="4401"):
            read_until(socket, lambda seen: False)
    assert postgresql.split(":")[2].split("@")[0] not in servers[0].log.read_text()


@pytest.mark.parametrize(
    "scene",
    [
        "sqlite",
        *(pytest.param(each, marks=pytest.mark.postgresql) for each in ("two-servers", "database")),
    ],
)
def test_no_move_purchase_or_job_is_lost_or_doubled_by_a_crash(scene):
    done = benchmark("crash", "--tables=4", "--rooms=2", "--kills=2", f"--scene={scene}")
    assert done.returncode == 0, done
    found = json.loads(done.stdout.splitlines()[-1])[scene]
    assert found["acknowledged"] > 50
    assert found["jobs"] >= found["acknowledged"]
    faults = ("lost", "twice", "unfinished", "mismatches", "jobs_lost", "jobs_twice")
    assert [found[fault] for fault in faults] == [0] * 6
    assert min(found["hands"], found["room_moves"], found["purchases"]) >= 4
    faults = ("purchases_lost", "purchases_twice", "seatings_lost", "unbalanced")
    assert [found[fault] for fault in faults] == [0] * 4


@pytest.mark.parametrize(("trusted", "elsewhere"), [("", 429), ("127.0.0.1", 400)])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(tmp_path, trusted, elsewhere):
    with QuickServer(
        tmp_path, CARDSITE_TRUSTED_PROXIES=trusted, CARDSITE_RATE_LIMITS="on"
    ) as server:
        visitor = Program(server)

        def knock(forwarded):
            return visitor.call("tokens/", {}, **{"X-Forwarded-For": forwarded})[0]

        assert [knock(f"10.0.0.{n}, 192.0.2.1") for n in range(31)] == [400] * 30 + [429]
        assert knock("192.0.2.2") == elsewhere
