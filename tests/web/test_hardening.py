import asyncio
import logging
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from cardsite.admission import AT_ONCE, queued
from cardsite.logs import Formatter
from games.accounts.services import deactivate
from games.forms import passwords
from games.models import Match, Player
from tests.server import run

PASSWORD = "three of clubs"
DOORS = {
    "page": lambda client, name, word: client.post(
        "/accounts/login/", {"username": name, "password": word}
    ),
    "admin": lambda client, name, word: client.post(
        "/admin/login/", {"username": name, "password": word}
    ),
    "api": lambda client, name, word: client.post(
        "/api/v1/tokens/", {"name": name, "password": word}, "application/json"
    ),
}


@pytest.mark.parametrize("door", DOORS)
def test_ten_wrong_passwords_lock_a_name_out_only_where_they_came_from(db, door):
    for name in ("Émile", "Other"):
        Player.objects.create_superuser(name, PASSWORD)

    def enter(name, word=PASSWORD, address="192.0.2.1", door=door):
        client = Client(REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR="192.0.2.2")
        return DOORS[door](client, name, word).status_code

    tries = [enter(name, "wrong") for name in ("Émile", " éMILE") * 5]
    assert tries.index(429) == 9
    assert {enter("Émile", door=each) for each in DOORS} == {429}
    assert {enter("Émile", address="192.0.2.2"), enter("Other")} <= {201, 302}
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert enter("Émile") in (201, 302)


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/docs/", "/nowhere/"])
def test_every_answer_has_a_strict_content_policy(db, client, path):
    policy = client.get(path)["Content-Security-Policy"]
    for wanted in ("default-src 'self'", "frame-ancestors 'none'", "form-action 'self'"):
        assert wanted in policy
    assert "unsafe" not in policy


def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    check = "check", "--deploy", "--fail-level=WARNING"
    assert run(*check, data=tmp_path).returncode == 1
    done = run(*check, data=tmp_path, CARDSITE_URL="https://cards.example.org")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "CARDSITE_TRUSTED_PROXIES", "CARDSITE_RATE_LIMITS", "CARDSITE_URL"]
)
def test_a_wrong_setting_is_named_but_not_quoted(tmp_path, name):
    done = run("check", data=tmp_path, **{name: "mysql://me:hunter2@[host/site"})
    assert done.stderr.decode().startswith(f"{name} must ")
    assert b"hunter2" not in done.stderr


def test_healthz_follows_the_database(db, client, monkeypatch):
    assert client.get("/healthz").text == "ok\n"

    def refuse():
        raise OperationalError

    monkeypatch.setattr(Match.objects, "exists", refuse)
    assert client.get("/healthz").status_code == 503


def test_healthz_answers_a_load_balancer_that_asks_by_address(db, client, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["cards.example.org"], True
    assert client.get("/healthz", HTTP_HOST="10.1.2.3:8000").text == "ok\n"
    assert client.get("/", HTTP_HOST="10.1.2.3:8000", secure=True).status_code == 400


def test_a_log_holds_no_secret_and_no_forged_record(settings):
    settings.EMAIL_HOST_PASSWORD = "hunter2"
    text = "At /accounts/reset/MQ/abc-123/ with hunter2\n2030-01-01 ERROR forged\x1b[2J"
    first, second = Formatter().format(logging.makeLogRecord({"msg": text})).split("\n")
    assert first.endswith("At /accounts/reset/…/ with …")
    assert second == "  2030-01-01 ERROR forged\ufffd[2J"


def test_a_request_that_its_browser_gave_up_is_not_logged_as_a_fault(caplog):
    async def report(*errors):
        for error in errors:
            asyncio.get_running_loop().call_exception_handler({"exception": error})

    asyncio.run(report(asyncio.CancelledError(), KeyError(), None))
    assert [record.exc_info and record.exc_info[0] for record in caplog.records] == [
        KeyError,
        False,
    ]


def test_the_request_log_gives_routes_and_not_addresses(db, client, caplog):
    caplog.set_level(logging.INFO, "cardsite.logs")
    client.get("/matches/invitation/?secret=1")
    assert caplog.messages[-1].startswith("127.0.0.1 GET /matches/<slug:match_id>/ 404 ")


@pytest.mark.parametrize(
    "path", ["/players/a%00b/", "/history/?player=a%00b", "/api/v1/players/%00/"]
)
def test_a_nul_in_an_address_never_reaches_the_database(db, client, path):
    assert client.get(path).status_code in (400, 404)


def test_a_nul_in_a_cookie_never_reaches_the_database(db, client):
    assert client.get("/", HTTP_COOKIE='sessionid="aaaaaaaaaa\\000"').status_code == 200


@pytest.mark.parametrize("kind", [passwords.ChangeForm, passwords.ResetForm, passwords.AdminForm])
def test_a_new_password_does_not_undo_a_suspension_that_came_meanwhile(db, kind):
    player = Player.objects.create_user("Ann", PASSWORD)
    fields = "new_password1", "new_password2", "password1", "password2"
    form = kind(player, {"old_password": PASSWORD, **dict.fromkeys(fields, "four of hearts")})
    assert form.is_valid()
    deactivate(Player.objects.get())
    form.save()
    stored = Player.objects.get()
    assert (stored.is_active, stored.check_password("four of hearts")) == (False, True)


def test_requests_queue_but_a_slow_reader_keeps_no_place():
    inside, most, unread = [], [], asyncio.Event()

    async def page(scope, receive, send):
        inside.append(scope)
        await asyncio.sleep(0)
        most.append(len(inside))
        inside.remove(scope)
        if len(most) == 30:
            unread.set()
        await send({})

    async def crowd():
        admit = queued(page)
        requests = (admit(number, None, lambda message: unread.wait()) for number in range(30))
        await asyncio.wait_for(asyncio.gather(*requests), 20)

    asyncio.run(crowd())
    assert max(most) == AT_ONCE
