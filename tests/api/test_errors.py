"""Every error has a code, which is the same in every language."""

import asyncio
import json

import pytest
from django.test import Client
from rest_framework.exceptions import ValidationError

from cardsite.gate import gated
from games import limits
from games.accounts.services import make_token
from games.api import records
from games.api.errors import error_body
from games.live.programs import ProgramConsumer
from tests.api.conftest import Api, check_against
from tests.helpers import start

PASSWORD = "three of clubs"
MOVES = "matches/{match}/moves/"
ERRORS = [
    ("POST", "matches/", b"{", 400, "not_json"),
    ("POST", "matches/", {}, 400, "required"),
    ("POST", "matches/", {"game": "rps", "bots": "1"}, 400, "wrong_type"),
    ("POST", "matches/", {"game": "rps", "stake": 1}, 400, "unknown_key"),
    ("POST", "matches/", {"game": "rps", "options": {"wins": 0}}, 400, "invalid_option"),
    ("POST", "accounts/", {"name": "Maria", "password": "zq"}, 400, "password_too_short"),
    ("POST", "accounts/delete/", {"password": "a guess"}, 400, "wrong_password"),
    ("POST", "tokens/", {"name": "Ann", "password": "a guess"}, 400, "invalid_login"),
    ("POST", "referee/", {"game": "rps"}, 400, "missing_key"),
    ("GET", "matches/?player=nobody", None, 400, "unknown_player"),
    ("GET", "games/?" + "a&" * 1001, None, 400, "bad_request"),
    ("POST", MOVES, {"turn": "x", "move": {"action": "fold"}}, 400, "invalid_turn"),
    ("POST", MOVES, {"turn": "0", "move": {"action": "check"}}, 400, "cannot_check"),
    ("GET", "matches/nothing/", None, 404, "not_found"),
    ("GET", "games/?page=9", None, 404, "not_found"),
    ("GET", "games", None, 404, "unknown_route"),
    ("GET", "../v2/games/", None, 404, "unknown_route"),
    ("PUT", "games/", None, 405, "method_not_allowed"),
]


def code_of(response):
    check_against("Error", response.json())
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("error", ERRORS, ids=[each[-1] for each in ERRORS])
def test_an_error_keeps_its_code_when_its_sentence_is_translated(api_of, ann, bob, request, error):
    method, path, body, status, code = error
    path, api = path.format(match=start("poker", ann, bob, seats=2)), api_of(bob)
    english = api.call(method, path, body)
    request.getfixturevalue("other_language")
    translated = api.call(method, path, body)
    assert code_of(english) == code_of(translated) == (status, code)
    assert english.json().get("codes") == translated.json().get("codes")
    assert english.json() != translated.json()


@pytest.mark.parametrize("name", ["Ann", "ANN"])
def test_a_taken_name_has_one_code_however_it_is_spelled(ann, other_language, name):
    response = Api().call("POST", "accounts/", {"name": name, "password": PASSWORD})
    assert code_of(response) == (400, "name_taken")


def test_a_caller_who_is_turned_away_is_told_why_by_code(api_of, ann, bob, cyd):
    assert code_of(Api().call("GET", "tokens/")) == (401, "not_authenticated")
    assert code_of(Api("wrong").call("GET", "tokens/")) == (401, "authentication_failed")
    leave = f"matches/{start('rps', ann, bob)}/leave/"
    assert code_of(api_of(cyd).call("POST", leave)) == (403, "not_seated")
    browser = Api()
    browser.client.force_login(ann)
    assert code_of(browser.call("POST", leave)) == (403, "csrf_failed")
    as_a_form = Client().post("/api/v1/referee/", {"game": "rps"})
    assert code_of(as_a_form) == (415, "unsupported_media_type")


def test_a_limit_counts_across_languages_and_has_a_code(db, settings, request):
    settings.CARDSITE_RATE_LIMITS = True
    request.addfinalizer(limits.counts.reset)
    for _ in range(30):
        assert Api().call("POST", "tokens/", {}).status_code == 400
    request.getfixturevalue("other_language")
    assert code_of(Api().call("POST", "tokens/", {})) == (429, "too_fast")


def test_a_lock_out_has_a_code(ann, settings):
    settings.AXES_ENABLED, settings.AXES_FAILURE_LIMIT = True, 1
    response = Api().call("POST", "tokens/", {"name": "Ann", "password": "a guess"})
    assert code_of(response) == (429, "locked_out")


def test_a_server_error_has_a_code(db, monkeypatch):
    monkeypatch.setattr(records, "paged", None)
    response = Client(raise_request_exception=False).get("/api/v1/games/")
    assert code_of(response) == (500, "server_error")


@pytest.mark.parametrize(
    ("header", "status", "code"),
    [
        ((b"content-length", b"999999"), 413, "too_large"),
        ((b"content-type", b"application/json; charset=hex"), 415, "unsupported_media_type"),
    ],
)
def test_what_is_refused_before_django_has_a_code(header, status, code):
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(gated(None)({"path": "/api/v1/games/", "headers": [header]}, None, send))
    assert (sent[0]["status"], json.loads(sent[1]["body"])["code"]) == (status, code)


def test_a_sockets_error_has_the_code_and_the_body_that_a_post_would_get(api_of, ann, bob):
    match, move = start("rps", ann, bob), {"turn": "0", "move": {"choice": "well"}}
    scope = {"headers": [(b"authorization", f"Token {make_token(ann)}".encode())]}
    socket = ProgramConsumer(match, scope, None, None)
    assert json.loads(socket.answer(json.dumps(move))) == {
        "type": "error",
        "status": 400,
        "code": "unknown_word",
        "errors": api_of(ann).post(f"matches/{match}/moves/", move, 400),
    }
    assert json.loads(socket.answer(None))["code"] == "binary_frame"


def test_a_field_called_code_does_not_hide_the_errors_code():
    error = ValidationError({"code": ["Too short."], "tags": {0: ["Too long."]}}, "length")
    assert error_body(error) == {
        "field_code": ["Too short."],
        "tags": ["Too long."],
        "code": "length",
        "codes": {"field_code": ["length"], "tags": ["length"]},
    }
