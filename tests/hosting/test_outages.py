"""What each kind of caller is told when a real server's database can't save a move."""

import json
from contextlib import contextmanager
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import psycopg
import pytest
from django.db import OperationalError, connection, transaction
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.outages import is_failed_write
from tests.program import Program, read_until
from tests.server import QuickServer

NOT_SAVED = "Your move or change wasn't saved"
ROCK = {"turn": 0, "move": {"choice": "rock"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="module")
def ann(server):
    return Program(server, "Ann")


@pytest.fixture
def match(ann):
    match = ann.call("matches/", {"game": "rps", "bots": 1})[1]["id"]
    with ann.watch(match) as socket:
        read_until(socket, lambda seen: seen["turn"] is not None)
    return match


@contextmanager
def at_commit(server, statement):
    """PostgreSQL runs the statement as it commits any change to a match."""
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database:
        database.execute(f"""
            CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN {statement}; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON games_match INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION fail()
        """)
        try:
            yield
        finally:
            database.execute("DROP FUNCTION fail CASCADE")


@contextmanager
def full_disk(server):
    if server.env["DATABASE_URL"]:
        with at_commit(server, "RAISE disk_full"):
            yield
    elif hasattr(psutil, "RLIMIT_FSIZE"):
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        try:
            yield
        finally:
            process.rlimit(psutil.RLIMIT_FSIZE, limits)
    else:
        pytest.skip("This system can't stop another process from writing files.")


def answer_to(socket, move):
    socket.send(json.dumps(move))
    while (message := json.loads(socket.recv(30)))["type"] == "match":
        pass
    return message


def test_a_program_is_told_that_its_move_was_not_saved_and_can_make_it_later(server, ann, match):
    with ann.watch(match) as socket:
        with full_disk(server):
            status, body = ann.call(f"matches/{match}/moves/", ROCK)
            message = answer_to(socket, ROCK)
            assert ann.call(f"matches/{match}/")[0] == 200
        assert (status, message["status"], message["code"]) == (503, 503, "not_saved")
        assert message["errors"] == json.loads(body)
        assert message["errors"]["detail"].startswith(NOT_SAVED)
        assert message["retry_after"] > 0
        assert answer_to(socket, ROCK) == {"type": "accepted"}


def test_a_page_is_told_that_its_move_was_not_saved(server, match):
    jar, move = CookieJar(), {"turn": 0, "choice": "rock"}
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))

    def post(path, fields, **headers):
        headers["X-CSRFToken"] = next(each.value for each in jar if each.name == "csrftoken")
        return browser.open(Request(server.url + path, urlencode(fields).encode(), headers))

    browser.open(f"{server.url}/accounts/login/")
    post("/accounts/login/", {"username": "Ann", "password": "three of clubs"})
    cookies = {"Cookie": "; ".join(f"{each.name}={each.value}" for each in jar)}
    address = f"ws://127.0.0.1:{server.port}/matches/{match}/socket/"
    with connect(address, origin=server.url, additional_headers=cookies, proxy=None) as socket:
        socket.recv(30)
        with full_disk(server):
            socket.send(json.dumps(move))
            while 'id="notice"' not in (notice := socket.recv(30)):
                pass
            assert NOT_SAVED in unescape(notice)
            for headers, start in (({}, "<!doctype"), ({"HX-Request": "true"}, "<p>")):
                with pytest.raises(HTTPError, match="503") as refused:
                    post(f"/matches/{match}/moves/", move, **headers)
                page = unescape(refused.value.read().decode())
                assert page.strip().lower().startswith(start)
                assert NOT_SAVED in page


@pytest.mark.postgresql
def test_nobody_is_told_the_outcome_of_a_commit_that_lost_its_connection(server, ann, match):
    cut = "PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5)"
    with ann.watch(match) as socket:
        socket.recv(30)
        with at_commit(server, cut):
            status, body = ann.call(f"matches/{match}/moves/", ROCK)
            with pytest.raises(ConnectionClosed, match="1011"):
                answer_to(socket, ROCK)
    assert (status, json.loads(body)["code"]) == (503, "database_unavailable")
    with ann.watch(match) as socket:
        assert answer_to(socket, ROCK) == {"type": "accepted"}


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_full_database_is_recognised_behind_the_errors_of_rolling_back():
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count=1")
        fill = "INSERT INTO django_session VALUES ('key', zeroblob(50000000), '2030-01-01')"
        with pytest.raises(OperationalError) as full, transaction.atomic(), transaction.atomic():
            cursor.execute(fill)
    connection.close()
    assert is_failed_write(full.value)
    assert not is_failed_write(OperationalError("database is locked"))
