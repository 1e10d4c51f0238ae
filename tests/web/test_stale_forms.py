"""Forms that are sent without a login, or with a CSRF token that has gone."""

import time
from html import unescape

import pytest
from django.test import Client

from games.models import Match, Message, Player
from games.web.pending import PENDING_FOR
from tests.helpers import open_table, start

pytestmark = pytest.mark.django_db
PASSWORD = "three of clubs"
PLAY = "/play/rps/classic/"
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _without_guests(settings):
    """Where there are guests, a visitor's form needs no login."""
    settings.CARDSITE_GUESTS = False


def enter(client, way, next):
    """Signs up or logs in as Maria, and returns the response."""
    if way == "login":
        Player.objects.create_user("Maria", PASSWORD)
    fields = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    fields |= {"name": "Maria", "username": "Maria", "next": next}
    return client.post(f"/accounts/{way}/", fields)


def without_token(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


@pytest.mark.parametrize("way", ["signup", "login"])
def test_play_the_bots_ends_in_the_match_after_logging_in(client, way):
    assert client.post(PLAY, {"against_bots": "on"}).url == f"/accounts/login/?next={PLAY}"
    answer = enter(client, way, PLAY)
    match = Match.objects.get()
    assert (answer.url, match.against_bots) == (match.get_absolute_url(), True)

    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"username": "Maria", "password": PASSWORD, "next": PLAY})
    assert Match.objects.count() == 1


@pytest.mark.parametrize("way", ["signup", "login"])
def test_join_ends_in_a_seat_after_logging_in(client, ann, way):
    table = f"/matches/{open_table('hearts', ann)}/"
    client.post(f"{table}join/")
    assert enter(client, way, f"{table}join/").url == table
    assert Player.objects.get(name="Maria").seats.count() == 1


def test_a_link_alone_never_seats_anyone(client, ann):
    join = f"/matches/{open_table('hearts', ann)}/join/"
    client.get(join)
    assert "pending_form" not in without_token().post(join).cookies
    client.get(enter(client, "signup", join).url)
    client.get(f"{PLAY}?against_bots=on")
    assert not Player.objects.get(name="Maria").seats.exists()


@pytest.mark.parametrize("cause", ["went elsewhere", "too late", "forged"])
def test_a_pending_form_is_dropped(client, monkeypatch, cause):
    client.post(PLAY, {"against_bots": "on"})
    target = "/history/" if cause == "went elsewhere" else PLAY
    if cause == "too late":
        later = time.time() + PENDING_FOR.total_seconds() + 1
        monkeypatch.setattr(time, "time", lambda: later)
    if cause == "forged":
        client.cookies["pending_form"] = client.cookies["pending_form"].value[:-4]
    assert (enter(client, "signup", target).url, Match.objects.count()) == (target, 0)


def test_a_pending_form_with_an_error_is_shown_and_can_be_sent_again(client):
    client.post(PLAY, {"wins": "many"})
    answer = enter(client, "signup", PLAY)
    assert (list(answer.context["form"].errors), f'action="{PLAY}"' in answer.text) == (
        ["wins"],
        True,
    )


@pytest.mark.parametrize(
    "path", ["/accounts/login/", "/accounts/signup/", "/accounts/guest/", "/admin/login/"]
)
def test_a_stale_login_tab_goes_on_and_changes_no_login(ann, path):
    Player.objects.create_user("Maria", PASSWORD)
    client, form = without_token(ann), {"username": "Maria", "password": PASSWORD}
    page = client.post(path, form | {"next": "/history/"}, follow=True)
    assert (page.redirect_chain, page.context["user"]) == ([("/history/", 302)], ann)
    assert "already logged in as Ann" in page.text
    assert client.post(path, form | {"next": "https://elsewhere.example/"}).url == "/"


def test_a_login_without_its_token_is_refused_and_offered_again():
    Player.objects.create_user("Maria", PASSWORD)
    form = {"username": "Maria", "password": PASSWORD, "next": "/history/"}
    client = without_token()
    page = client.post("/accounts/login/", form)
    assert (page.status_code, "_auth_user_id" in client.session) == (403, False)
    assert 'href="/accounts/login/?next=%2Fhistory%2F"' in page.text


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_tables_form_without_its_token_leads_back_to_the_table(ann, bob, headers):
    table = f"/matches/{start('rps', ann, bob)}/"
    answer = without_token(ann).post(f"{table}chat/", {"text": "Hi"}, headers=headers)
    assert (answer.status_code, Message.objects.count()) == (403, 0)
    assert (f'href="{table}"' in answer.text, "<html" in answer.text) == (True, not headers)


def test_a_tables_form_without_a_login_says_so_and_leads_back(client, ann, bob):
    table = f"/matches/{start('rps', ann, bob)}/"
    notice = client.post(f"{table}chat/", {"text": "Hi"}, headers=HTMX)
    assert (notice.status_code, "<html" in notice.text) == (403, False)
    assert f'href="/accounts/login/?next={table}"' in notice.text

    page = client.post(f"{table}leave/", follow=True)
    assert "You are logged out, so that wasn't sent" in unescape(page.text)
    assert "invited" not in page.text
    client.force_login(ann)
    assert client.get(page.context["next"]).url == table
    assert Match.objects.get().is_playing
