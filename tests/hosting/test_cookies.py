"""One test client stands for a browser, which sends the same cookies to every port of a host."""

from contextlib import contextmanager

import pytest
from django.test import Client, override_settings

from cardsite.cookies import own_name
from games.accounts.sessions import SessionStore
from games.live.auth import logged_in_player
from games.models import Player

PASSWORD = "three of clubs"
BROWSER = {"Origin": "http://testserver"}


@pytest.fixture(autouse=True)
def _accounts(db):
    for name in ("Ann", "Bob"):
        Player.objects.create_user(name, PASSWORD)


@contextmanager
def other_site():
    """With another secret key, it can read none of the first site's sessions."""
    with override_settings(SECRET_KEY="another site's key"):
        yield


@pytest.fixture(autouse=True)
def _separate_sessions(monkeypatch):
    """Here the two sites share a database, so each is kept from finding the other's sessions."""
    find = SessionStore._get_session_from_db

    def find_own(store):
        row = find(store)
        if row and not store.decode(row.session_data):
            row = store._session_key = None
        return row

    monkeypatch.setattr(SessionStore, "_get_session_from_db", find_own)


def log_in(client, name, **headers):
    client.get("/accounts/login/")
    form = {"username": name, "password": PASSWORD}
    headers["X-CSRFToken"] = client.cookies["csrftoken"].value
    assert client.post("/accounts/login/", form, headers=headers).status_code == 302


def who(client):
    return getattr(client.get("/").wsgi_request.user, "name", None)


def on_socket(client):
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    return logged_in_player({"headers": [(b"cookie", cookies.encode())]}).name


@pytest.mark.parametrize("headers", [BROWSER, {}])
def test_two_sites_on_one_host_keep_their_own_logins_and_forms(headers):
    client = Client(enforce_csrf_checks=True)
    log_in(client, "Ann", **headers)
    open_form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    with other_site():
        assert who(client) is None
        log_in(client, "Bob", **headers)
    assert (who(client), on_socket(client)) == ("Ann", "Ann")
    assert client.post("/accounts/logout/", open_form, headers=headers).status_code == 302
    assert who(client) is None
    with other_site():
        assert (who(client), on_socket(client)) == ("Bob", "Bob")


def test_a_login_under_the_usual_name_alone_outlives_a_browsers_login_elsewhere(client):
    client.force_login(Player.objects.get(name="Ann"))
    with other_site():
        log_in(client, "Bob", **BROWSER)
        assert who(client) == "Bob"
    assert who(client) == "Ann"


def test_a_login_under_the_usual_name_alone_is_copied_to_the_sites_own(client):
    client.force_login(Player.objects.get(name="Ann"))
    assert who(client) == "Ann"
    assert client.cookies[own_name("sessionid")]["httponly"]
    del client.cookies["sessionid"]
    assert who(client) == "Ann"


def test_a_program_that_knows_only_the_usual_names_logs_in_and_out():
    client = Client(enforce_csrf_checks=True)
    client.cookies["sessionid"] = "a1" * 16
    log_in(client, "Ann")
    bare = Client()
    bare.cookies["sessionid"] = client.cookies["sessionid"].value
    assert (on_socket(bare), who(bare)) == ("Ann", "Ann")
    client.post("/accounts/logout/", headers={"X-CSRFToken": client.cookies["csrftoken"].value})
    assert client.cookies["sessionid"].value == client.cookies[own_name("sessionid")].value == ""


def test_a_program_chooses_a_login_by_the_usual_cookie(client):
    second = Client()
    log_in(client, "Ann")
    log_in(second, "Bob")
    client.cookies["sessionid"] = second.cookies["sessionid"].value
    assert who(client) == "Bob"
