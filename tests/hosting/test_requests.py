"""How a request gets its thread, and what it pays for on the way."""

import asyncio
import threading

import pytest
from django.contrib.auth import hashers
from django.core.signals import request_finished, request_started
from django.db import connection
from django.db.models import F
from django.urls import resolve
from django.utils import timezone

from cardsite.admission import (
    AT_ONCE,
    DOWNLOADS,
    MOVES,
    PASSWORDS,
    RECORDS,
    TABLES,
    in_lanes,
    lane_of,
)
from cardsite.asgi import pages
from games.accounts.services import make_token
from games.accounts.tokens import find_token
from games.models import Match, Player
from games.tables import cache
from tests.helpers import committing, move, start

LANES = {
    MOVES: "POST /matches/a/moves/ /api/v1/matches/a/moves/ /rooms/a/move/",
    PASSWORDS: """POST /accounts/signup/ /accounts/login/ /accounts/claim/ /accounts/password/
        /accounts/email/ /accounts/reset/a/b/ /accounts/reset-link/a /accounts/delete/ /join/a
        /accounts/second-factor/set-up/ /setup/a/ /admin/login/ /admin/password_change/
        /admin/games/player/add/ /admin/games/player/1/password/ /api/v1/accounts/ /api/v1/tokens/
        /api/v1/accounts/reset/ /api/v1/accounts/second-factor/key/ /api/v1/site/setup/""",
    RECORDS: """GET /history/ /leaderboards/rps/ /players/a/ /matches/a/replay/ /rooms/a/ledger/
        /admin/games/match/ /api/v1/matches/ /api/v1/players/a/ /api/v1/rooms/history/""",
    DOWNLOADS: """GET /history.csv /rooms/a/ledger.csv /api/v1/rooms/a/hands.txt
        /api/v1/rooms/a/hands.phhs /tournaments/a/standings.csv /api/v1/accounts/export/""",
    TABLES: "GET /matches/a/ /api/v1/matches/a/",
}


@pytest.mark.parametrize(
    "lane", LANES, ids=["moves", "passwords", "records", "downloads", "tables"]
)
def test_each_lane_takes_the_routes_that_it_is_for(lane):
    method, *paths = LANES[lane].split()
    for path in paths:
        assert resolve(path).route != "api/v1/", path
        assert lane_of(method, path) == lane, path


@pytest.mark.parametrize(
    "asked",
    [
        "GET /accounts/login/",
        "GET /api/v1/rooms/a/",
        "POST /api/v1/matches/",
        "POST /accounts/logout/",
        "POST /accounts/guest/",
        "POST /accounts/second-factor/verify/",
    ],
)
def test_quick_requests_are_in_no_lane(asked):
    assert lane_of(*asked.split()) is None


def let_in_before(last, crowd):
    """How many of the crowd were let in ahead of the last request. None ends until it is in."""
    inside, has_come = [], asyncio.Event()

    async def page(scope, receive, send):
        inside.append(f"{scope['method']} {scope['path']}")
        if inside[-1] == last:
            has_come.set()
        await has_come.wait()

    async def ask_all():
        admit, asked = in_lanes(page), map(str.split, [*crowd, last])
        requests = (admit({"method": method, "path": path}, None, None) for method, path in asked)
        await asyncio.wait_for(asyncio.gather(*requests), 20)

    asyncio.run(ask_all())
    return inside.index(last)


@pytest.mark.parametrize(
    "urgent", ["POST /matches/a/moves/", "GET /healthz", "HEAD /healthz", "GET /metrics"]
)
def test_moves_and_monitors_pass_a_crowd_of_logins_record_pages_and_other_reads(urgent):
    crowd = ["POST /accounts/login/", "GET /history/", "GET /rooms/a/"] * 20
    assert let_in_before(urgent, crowd) == PASSWORDS.at_once + RECORDS.at_once + AT_ONCE


def test_the_posted_moves_of_a_table_that_is_stuck_take_only_one_thread():
    stuck = ["POST /matches/a/moves/", "POST /api/v1/matches/a/moves/"] * MOVES.at_once
    assert let_in_before("POST /matches/b/moves/", stuck) == 1


@pytest.fixture
def ask():
    """Sends a request to the handler. Gives what was sent back, and where its signals were."""
    threads, sent = [], []

    def note(**kwargs):
        threads.append(threading.current_thread())

    def asking(method, path, hangs_up=False):
        messages = [{"type": "http.request"}, *[{"type": "http.disconnect"}] * hangs_up]

        async def receive():
            return messages.pop(0) if messages else await asyncio.Future()

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": method, "path": path, "server": ("localhost", 80)}
        asyncio.run(pages(scope, receive, send))
        return sent, threads

    for signal in (request_started, request_finished):
        signal.connect(note)
    yield asking
    for signal in (request_started, request_finished):
        signal.disconnect(note)


STYLE = "/static/admin/css/base.css"


def test_a_request_starts_and_finishes_in_one_thread_apart_from_the_event_loop(ask):
    (head, *body), (started, finished) = ask("GET", STYLE)
    assert (head["status"], started) == (200, finished)
    assert started is not threading.current_thread()
    length = sum(len(part.get("body", b"")) for part in body)
    assert length == int(dict(head["headers"])[b"Content-Length"])


def test_nothing_is_read_for_a_client_that_has_hung_up(ask):
    assert ask("GET", STYLE, hangs_up=True) == ([], [])


def test_what_a_client_posted_before_it_hung_up_is_still_handled(ask):
    _, threads = ask("POST", STYLE, hangs_up=True)
    assert len(threads) == 2


def test_a_tokens_player_is_read_just_as_the_orm_reads_them(ann):
    Player.objects.update(last_seen_at=timezone.now(), is_staff=True)
    token = make_token(ann)
    found, stored = find_token(token), Player.objects.get(pk=ann.pk)
    for field in Player._meta.concrete_fields:
        assert repr(getattr(found.user, field.attname)) == repr(getattr(stored, field.attname))
    assert found.token_key == ann.auth_token_set.get().token_key
    assert find_token(token[:-1]) is None


def test_a_members_only_site_looks_a_token_up_once(
    client, ann, configure, django_assert_max_num_queries
):
    configure(members_only=True)
    login = {"Authorization": f"Token {make_token(ann)}"}
    for path in ("/api/v1/games/", "/history.csv"):
        with django_assert_max_num_queries(20) as made:
            assert client.get(path, headers=login).status_code == 200
        assert sum("knox_authtoken" in query["sql"] for query in made) == 1


def test_a_match_from_another_server_is_read_from_its_rows_once_for_each_move(
    client, ann, bob, django_assert_num_queries
):
    match, login = start("rps", ann, bob), {"Authorization": f"Token {make_token(ann)}"}

    def turn():
        with committing():
            return client.get(f"/api/v1/matches/{match}/", headers=login).json()["turn"]

    Match.objects.update(version=F("version") + 1)  # As a change on another server would.
    assert turn() == "0"
    with django_assert_num_queries(2):  # The token, and the table's version.
        assert turn() == "0"
    outdated = cache.find(match)
    move(match, ann)
    cache.keep(outdated)
    assert turn() is None


def test_an_admin_adds_a_player_without_hashing_inside_the_transaction(
    client_of, root, monkeypatch
):
    admin, depths = client_of(root), []
    hasher = type(hashers.get_hasher())
    encode = hasher.encode

    def noting(*args, **kwargs):
        depths.append(len(connection.atomic_blocks))
        return encode(*args, **kwargs)

    monkeypatch.setattr(hasher, "encode", noting)
    passwords = dict.fromkeys(("password1", "password2"), " four of hearts ")
    admin.post("/admin/games/player/add/", {"name": "Eve", "usable_password": "true", **passwords})
    assert depths == [len(connection.atomic_blocks)]
    assert Player.objects.get(name="Eve").check_password(" four of hearts ")
