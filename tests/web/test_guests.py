import re
from contextlib import suppress
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.accounts import guests
from games.engine.errors import Refused
from games.jobs.outbox import schedule_periodic_tasks
from games.jobs.runner import run_due_jobs
from games.models import Match, Player, Rating
from games.models.sources import Source
from games.records.audit import audit
from games.tables.table import Table
from tests.helpers import at_once, create, open_table, play_on, seat, start, status, throw, win_rps

PASSWORD = "three of clubs"
PLAY_BOTS = "/play/rps/classic/", {"against_bots": "on"}
pytestmark = pytest.mark.django_db


def post(path, body, token=""):
    headers = {"Authorization": f"Token {token}"} if token else {}
    return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)


def the_guest():
    return Player.objects.get(is_guest=True)


@pytest.fixture
def browser(client):
    """The client of a guest who is playing the bots."""
    client.post(*PLAY_BOTS)
    return client


def test_one_post_from_the_home_page_puts_a_visitor_at_a_table_with_bots(client):
    page = client.post(*PLAY_BOTS, follow=True).text
    assert re.fullmatch(r"Guest \d{4}", the_guest().name)
    assert Match.objects.get(status="playing").has_player(the_guest())
    assert '<span class="role">guest</span>' in page
    assert "Keep this account" not in page
    assert not the_guest().has_usable_password()


@pytest.mark.parametrize("method", ["get", "head"])
def test_a_crawler_gets_no_account_no_seat_and_only_the_game_and_host(ann, bob, client, method):
    match = open_table("hearts", ann, private=True, invite=["Bob"])
    paths = [f"/matches/{match}/{page}" for page in ("", "join/", "guest/")]
    for path in [*paths, PLAY_BOTS[0], "/quick/rps/classic/", "/accounts/guest/"]:
        answer = getattr(client, method)(path, follow=True)
        assert (answer.status_code, "Bob" in answer.text) == (200, False)
    assert "Ann invites you to Standard Hearts" in client.get(paths[0]).text
    assert (Player.objects.count(), len(Table(match).seats), Session.objects.count()) == (4, 1, 0)


def test_an_invitation_seats_a_visitor_after_one_form_and_the_match_is_unrated(ann, client):
    match = open_table("rps", ann, {"wins": 1})
    for name, reason in (("ann", "taken"), ("Al", "3 to 24"), ("<b>Zoë", "starts with a letter")):
        page = client.post(f"/matches/{match}/guest/", {"name": name}).text
        assert reason in page
        assert f'value="{name.replace("<b>", "&lt;b&gt;")}"' in page
    client.post(f"/matches/{match}/guest/", {"name": " Zoë "})
    throw(match, the_guest(), "paper")
    throw(match, ann, "rock")
    assert (the_guest().name, Match.objects.get().stakes) == ("Zoë", "guest")
    assert not Rating.objects.exists()
    assert "Keep this account" in client.get(f"/matches/{match}/").text


def test_a_form_that_is_sent_twice_makes_one_guest_and_spoils_no_open_page(ann):
    match, first = open_table("hearts", ann), Client(enforce_csrf_checks=True)
    token, _ = re.findall(r'token" value="(\w+)"', first.get(f"/matches/{match}/").text)
    second = Client(enforce_csrf_checks=True)
    second.cookies.load({name: each.value for name, each in first.cookies.items()})
    for tap in (first, second):
        tap.post(f"/matches/{match}/guest/", {"name": "Zoë", "csrfmiddlewaretoken": token})
        assert tap.get("/accounts/").status_code == 200
    assert [each.name for each in Table(match).seats] == ["Ann", "Zoë"]
    assert second.post(PLAY_BOTS[0], {"csrfmiddlewaretoken": token}).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_guests_who_come_at_once_get_an_account_each_and_a_double_tap_only_one():
    browsers = ["one", "one", "two", "three"]
    made = at_once(*(partial(guests.create_guest, "", each) for each in browsers))
    assert made[0] == made[1]
    assert Player.objects.count() == len(set(made)) == 3


def test_a_number_that_is_taken_is_passed_over(monkeypatch):
    monkeypatch.setattr(guests.secrets, "randbelow", lambda limit: 0)
    assert [guests.create_guest().name for _ in range(2)] == ["Guest 1000", "Guest 10000"]


def test_someone_whose_login_has_lapsed_is_asked_to_log_in_and_is_made_no_guest(ann, client_of):
    assert 'name="logged_in"' in client_of(ann).get("/").text
    answer = Client().post(PLAY_BOTS[0], {"logged_in": "on"})
    assert (answer.url.startswith("/accounts/login/"), Player.objects.count()) == (True, 4)


def test_thirty_people_on_one_network_all_get_in_and_a_flood_does_not(ann, settings):
    settings.CARDSITE_RATE_LIMITS = True
    here = {"REMOTE_ADDR": "192.0.2.30"}
    for _ in range(30):
        assert Client(**here).post(*PLAY_BOTS).url.startswith("/matches/")
    ask = partial(Client(**here).post, "/api/v1/guests/", {"name": "x"}, "application/json")
    assert [ask().status_code for _ in range(271)] == [400] * 270 + [429]


def test_claiming_in_the_middle_of_a_match_keeps_the_seat_the_login_and_every_match(browser, ann):
    guest = the_guest()
    unrated = win_rps(guest, ann)
    assert "too common" in browser.post("/accounts/claim/", {"password": "password"}).text
    taken = browser.post("/accounts/claim/", {"password": PASSWORD, "name": "Ann"}).text
    assert ("taken" in taken, the_guest()) == (True, guest)
    browser.post("/accounts/claim/", {"password": PASSWORD})
    guest.refresh_from_db()
    assert (guest.is_guest, guest.check_password(PASSWORD)) == (False, True)
    playing = Match.objects.get(status="playing").pk
    browser.post(f"/matches/{playing}/moves/", {"turn": 0, "choice": "rock"})
    assert seat(playing, guest).turn == 1
    assert unrated in browser.get("/history/").text
    assert Match.objects.get(pk=win_rps(guest, ann)).is_rated
    assert list(audit()) == []


def test_a_program_becomes_a_guest_and_claims_the_account_with_the_same_token(client):
    made = post("guests/", {})
    token = made.json()["token"]
    assert made.status_code == 201
    assert client.get(f"/api/v1/players/{made.json()['name']}/").json()["is_guest"]
    assert post("matches/", {"game": "rps", "bots": 1}, token).json()["seats"][0]["is_guest"]
    claim = partial(post, "accounts/claim/", {"password": PASSWORD, "name": "Zoë"}, token)
    assert (claim().json(), claim().json()["code"]) == ({"name": "Zoë"}, "not_a_guest")
    assert post("tokens/", {"name": "zoë", "password": PASSWORD}).status_code == 201
    assert post("guests/", {"name": "ZOË"}).json()["code"] == "name_taken"


def test_only_a_guest_can_be_deleted_without_a_password():
    guest = post("guests/", {}).json()["token"]
    player = post("accounts/", {"name": "Zoë", "password": PASSWORD}).json()["token"]
    assert [post("accounts/delete/", {}, each).status_code for each in (guest, player)] == [
        204,
        400,
    ]


def test_a_guest_is_on_no_board_until_the_account_is_claimed(browser):
    play_on(Match.objects.get().pk)
    board = partial(browser.get, "/api/v1/leaderboards/rps/?against=bots")
    assert board().json()["results"] == []
    guests.claim(the_guest(), PASSWORD)
    assert len(board().json()["results"]) == 1


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/logout/"])
def test_a_guest_is_told_what_they_will_lose_before_they_lose_it(browser, path):
    guest, form = the_guest(), {"username": "Zoë", "password": PASSWORD}
    Player.objects.create_user("Zoë", PASSWORD)
    assert "lose your seat in 1 unfinished match" in browser.post(path, form).text
    assert guest.name in browser.get("/").text
    browser.post(path, form | {"gives_up_guest": guest.pk})
    assert guest.name not in browser.get("/").text
    assert (the_guest().is_active, Match.objects.get().has_ended) == (False, True)


@pytest.mark.parametrize("page", ["signup", "password", "email"])
def test_pages_that_need_a_password_offer_a_guest_to_keep_the_account(browser, settings, page):
    settings.CARDSITE_SENDS_MAIL = True
    assert browser.get(f"/accounts/{page}/").url.startswith("/accounts/claim/")


def test_a_job_deletes_guests_after_thirty_idle_days_and_nobody_else(wait, ann, client):
    idle, claimed, playing = (guests.create_guest() for _ in range(3))
    guests.claim(claimed, PASSWORD)
    match = start("rps", playing)
    client.post("/accounts/guest/")
    schedule_periodic_tasks()
    wait(days=29)
    client.get("/")
    run_due_jobs()
    assert not Player.objects.exclude(deleted_at=None)
    wait(days=2)
    run_due_jobs()
    assert (Player.objects.exclude(deleted_at=None).get(), status(match)) == (idle, "playing")
    assert client.get("/accounts/").status_code == 200  # Their visit renewed their login.


def test_a_site_can_switch_guests_off(ann, client, settings):
    settings.CARDSITE_GUESTS, match = False, open_table("rps", ann)
    for path in [PLAY_BOTS[0], "/quick/rps/classic/", f"/matches/{match}/guest/"]:
        assert "Log in" in client.post(path, {"name": "Zoë"}, follow=True).text
    assert client.post("/accounts/guest/").status_code == 404
    assert post("guests/", {}).json()["code"] == "no_guests"
    assert not Player.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize(
    "remove", [guests.abandon, lambda guest: guests.clear_idle_guests()], ids=["logout", "idle"]
)
def test_a_claim_that_races_the_guests_deletion_either_keeps_the_account_or_is_refused(
    wait, monkeypatch, remove
):
    guest, was_claimed = guests.create_guest(), []
    wait(days=31)

    def claim_and_then_delete(player, delete=guests.delete_account):
        with suppress(Refused):
            guests.claim(Player.objects.get(), PASSWORD)
            was_claimed.append(True)
        delete(player)

    monkeypatch.setattr(guests, "delete_account", claim_and_then_delete)
    remove(guest)
    assert Player.objects.get().check_password(PASSWORD) == bool(was_claimed)


def test_claiming_through_the_api_keeps_the_login_that_asked(browser):
    answer = browser.post("/api/v1/accounts/claim/", {"password": PASSWORD}, "application/json")
    assert (answer.status_code, browser.get("/accounts/").status_code) == (200, 200)


def test_a_refused_name_shows_no_invitation_to_a_match_that_has_none(ann, client):
    hidden = create("hearts", [ann, *["bot"] * 3], Source.DAILY, seed="5eed" * 16)
    for match in (hidden, start("rps", ann, private=True)):
        page = client.post(f"/matches/{match}/guest/", {"name": "x"}, follow=True).text
        assert "Ann" not in page


def test_an_account_that_was_claimed_in_another_tab_outlasts_the_guests_logout():
    guest = guests.create_guest()
    guests.claim(Player.objects.get(), PASSWORD)
    guests.abandon(guest)
    assert Player.objects.get(is_active=True).check_password(PASSWORD)
