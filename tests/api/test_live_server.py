"""The API on a real server."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from docs import example_bot
from tests.daily.real_server import score_todays_expert
from tests.server import ROOT, UNMEASURED, QuickServer

PASSWORD = "three of clubs"
SCHEMATHESIS = "import gc; gc.set_threshold(50_000); import schemathesis.cli as c; c.schemathesis()"
"""Its command, but collecting garbage less often."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("site")) as server:
        yield server
    # schemathesis starts by finding out whether a header may hold a NUL.
    assert [
        line for line in server.log.read_text().splitlines() if "Invalid HTTP" not in line
    ] == []


def post(server, path, body, token=""):
    return example_bot.post(f"{server.url}/api/v1/{path}", body, token)


def sign_up(server, name):
    return post(server, "accounts/", {"name": name, "password": PASSWORD})["token"]


@pytest.mark.parametrize(("game", "seats"), [("rps", 2), ("hearts", 4), ("poker", 6)])
def test_the_example_bot_plays_a_match(server, game, seats):
    script = ROOT / "docs/example_bot.py"
    command = [sys.executable, script, server.url, "My Bot", PASSWORD, game]
    address, *lines = subprocess.check_output(command, text=True, timeout=200).splitlines()
    assert f"{server.url}/matches/" in address
    assert [line[:6] for line in lines] == ["Place "] * seats
    assert "None" not in "".join(lines)
    assert len(script.read_text().splitlines()) < 80


def test_the_socket_speaks_json_to_a_token_until_it_is_revoked(server):
    ann, bob = sign_up(server, "Ann"), sign_up(server, "Bob")
    match = post(server, "matches/", {"game": "rps"}, ann)["id"]
    address = f"ws://127.0.0.1:{server.port}/matches/{match}/socket/"
    with connect(
        address, additional_headers={"Authorization": f"Token {ann}"}, proxy=None
    ) as socket:

        def read():
            return json.loads(socket.recv(10))

        assert read()["match"]["status"] == "open"
        post(server, f"matches/{match}/join/", {}, bob)
        rock = json.dumps({"turn": read()["match"]["turn"], "move": {"choice": "rock"}})
        socket.send(rock)
        answers = {each["type"]: each for each in (read(), read())}
        assert set(answers) == {"accepted", "match"}
        assert answers["match"]["match"]["view"]["own_choice"] == "rock"
        for message, status in ((rock, 409), ("{", 400), (b"\0", 400), ('{"turn": "1"}', 400)):
            socket.send(message)
            assert read()["status"] == status

        revoking = HTTPConnection("127.0.0.1", server.port)
        revoking.request(
            "DELETE", f"/api/v1/tokens/{ann[:15]}/", headers={"Authorization": f"Token {ann}"}
        )
        assert revoking.getresponse().status == 204
        with pytest.raises(ConnectionClosed, match="4401"):
            read()


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_256_kb_is_refused_and_one_at_the_limit_is_read(server, is_chunked):
    for size, status, cause in ((256 * 1024, 400, b"'players'"), (256 * 1024 + 1, 413, b"256 KB")):
        body = b'{"game": "rps"}'.ljust(size)
        connection = HTTPConnection("127.0.0.1", server.port)
        headers = {"Content-Type": "application/json"}
        connection.request(
            "POST", "/api/v1/referee/", iter([body]) if is_chunked else body, headers
        )
        response = connection.getresponse()
        assert (response.status, cause in response.read()) == (status, True)


@pytest.mark.parametrize(
    ("charset", "status"), [("*=bogus''%41", 415), ("=hex", 415), ("=UTF-8", 200)]
)
def test_an_odd_charset_is_no_server_error(server, charset, status):
    connection = HTTPConnection("127.0.0.1", server.port)
    headers = {"Content-Type": f"application/json; charset{charset}"}
    connection.request("GET", "/api/v1/games/?page=1", headers=headers)
    assert connection.getresponse().status == status


def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(server, tmp_path):
    score_todays_expert(server)
    token = sign_up(server, "Fuzzer")
    match = post(server, "matches/", {"game": "poker", "bots": 1}, token)["id"]
    # The first run makes up the names in addresses, and so sees 404s. The second has real ones.
    real = f'"path.id" = "{match}"\n"path.name" = "Fuzzer"\n'
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    for config, phase, paths in (("", "fuzzing", "{"), (real, "coverage,fuzzing", "/")):
        # Left to itself, it finds its own token in the list and revokes it.
        (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.key" = "other"\n{config}')
        result = subprocess.run(
            [
                *(sys.executable, "-c", SCHEMATHESIS, "run", f"{server.url}/api/v1/schema/"),
                *("--checks", f"{checks},response_schema_conformance", "--phases", phase),
                *("--seed", "1", "--max-examples", "8", "--generation-database", "none"),
                *("--include-path-regex", re.escape(paths)),
                *("--header", f"Authorization: Token {token}", "--no-color"),
            ],
            cwd=tmp_path,
            env=os.environ | UNMEASURED | {"no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-2000:]
        assert int(re.search(r"(\d+) generated", result.stdout)[1]) > 100
    assert post(server, "matches/", {"game": "rps"}, token)["status"] == "open"
