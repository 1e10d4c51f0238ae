"""A password alone gives staff what a player has, and nothing more."""

import re
from io import StringIO
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts import reset_links
from games.accounts.services import make_token
from games.engine.errors import Refused
from games.limits import TooFast
from games.live.auth import logged_in_player, token_holder
from games.models import Player, Ruling
from games.second_factor import services
from games.second_factor.models import VerifiedToken
from tests.api.conftest import Api
from tests.helpers import at_once, play_on, start, win_rps
from tests.site.phone import KEY, code_for, enrol, wrong_code
from tests.site.test_members_only import addresses

PASSWORD = "three of clubs"
LOGIN = {"name": "Root", "password": PASSWORD}
PAGE, ROUTE = "/accounts/second-factor/", "accounts/second-factor/"
VERIFY, SET_UP = f"{PAGE}verify/", f"{PAGE}set-up/"
OTHER_KEY = "A" * 32


@pytest.fixture(autouse=True)
def _one_clock(monkeypatch, wait):
    """django-otp follows the site's time, which stands still until `wait` is called."""
    clock = SimpleNamespace(time=lambda: timezone.now().timestamp())
    monkeypatch.setattr("django_otp.oath.time", clock.time)
    monkeypatch.setattr("django_otp.plugins.otp_totp.models.time", clock)


@pytest.fixture
def root(root):
    root.set_password(PASSWORD)
    root.save()
    return root


@pytest.fixture
def recovery_codes(root, wait):
    """Root has an app, and its next code is unused."""
    made = enrol(root)
    wait(seconds=30)
    return made


@pytest.fixture
def verified(root, recovery_codes, client_of, wait):
    client = client_of(root)
    assert client.post(VERIFY, {"code": code_for(KEY)}).url == "/admin/"
    wait(seconds=30)
    return client


def every_address():
    return set(addresses())


def opens_desk(client):
    return client.get("/admin/").status_code == 200


def opens_settings(api):
    return api.call("GET", "site/settings/").status_code == 200


def shown_key(page):
    return re.search(r'id="app-key"[^>]*>([^<]+)', page.text)[1]


def shown_codes(page):
    return re.findall(r"<li>(\d{4}-\d{4}-\d{4})</li>", page.text)


def history(player):
    entries = LogEntry.objects.filter(object_id=player.pk, object_repr=player.name)
    return list(entries.order_by("pk").values_list("change_message", flat=True))


def refusal_of(player, typed):
    with pytest.raises((Refused, TooFast)) as raised:
        services.use_code(player, typed)
    return raised.value


@pytest.mark.parametrize("why", ["has an app", "the site requires one"])
def test_no_page_of_the_desk_opens_to_a_password_alone(root, client_of, configure, why):
    client = client_of(root)  # A login from before the factor.
    assert opens_desk(client)
    enrol(root) if why == "has an app" else configure(second_factor=True)
    desk = {each for each in every_address() if each.startswith("/admin/")}
    assert {"/admin/games/match/1/rule/1/", "/admin/password_change/"} < desk
    for address in desk - {"/admin/login/", "/admin/logout/"}:
        for answer in (client.get(address), client.post(address)):
            assert answer.get("Location", "").startswith("/admin/login/?next="), address
    *_, (last, _) = client.get("/admin/games/match/?q=a", follow=True).redirect_chain
    assert urlsplit(last).path == (VERIFY if why == "has an app" else SET_UP)
    assert parse_qs(urlsplit(last).query) == {"next": ["/admin/games/match/?q=a"]}


def test_no_route_anywhere_gives_a_password_alone_more_than_a_player(root, recovery_codes, ann):
    """So a page or a route for admins that is added later is covered too."""
    seen = {}
    for player in (ann, root):
        client = Client(headers={"Authorization": f"Token {make_token(player)}"})
        client.force_login(player)
        seen[player] = {
            address: client.get(address).status_code
            for address in every_address()
            if not address.startswith(("/admin/", PAGE, "/accounts/delete/", "/api/v1/schema/"))
        }
    assert seen[root]["/api/v1/site/settings/"] == 403
    assert seen[root] == seen[ann]


def test_the_desks_own_login_goes_on_to_the_code_and_then_to_the_page(client, recovery_codes):
    form = {"username": "Root", "password": PASSWORD, "next": "/admin/games/report/"}
    *_, (asking, _) = client.post("/admin/login/", form, follow=True).redirect_chain
    before = client.cookies["sessionid"].value
    assert client.post(asking, {"code": code_for(KEY)}).url == "/admin/games/report/"
    assert opens_desk(client)
    assert client.cookies["sessionid"].value != before
    assert client.get(f"{VERIFY}?next=https://elsewhere.example/").url == "/admin/"


@pytest.mark.parametrize("is_staff", [True, False])
def test_hidden_cards_need_the_code_whoever_holds_the_permission(
    ann, bob, client_of, wait, is_staff
):
    bob.is_staff = is_staff
    bob.save()
    bob.groups.add(Group.objects.get(name="Reviewers"))
    play_on(match := start("hearts", ann, options={"deals": 1}))
    client, address = client_of(bob), f"/matches/{match}/replay/?cards=open"
    assert client.get(address).status_code == 200
    enrol(bob)
    wait(seconds=30)
    asking = client.get(address).url
    assert client.post(asking, {"code": code_for(KEY)}).url == address
    assert client.get(address).status_code == 200


def test_private_matches_are_listed_only_after_a_code(ann, bob, root, verified, client_of):
    match = win_rps(ann, bob, private=True)
    alone = {"Authorization": f"Token {make_token(root)}"}
    full = {"Authorization": f"Token {make_token(root, TOTPDevice.objects.get())}"}
    for address in ("/history/?player=Ann", "/history.csv?player=Ann"):
        assert match in verified.get(address).text
        assert match not in client_of(root).get(address).text
    for address in ("/history.csv?player=Ann", "/api/v1/matches/?player=Ann"):
        assert match in Client().get(address, headers=full).text
        assert match not in Client().get(address, headers=alone).text


def test_a_socket_has_the_powers_of_its_login_or_token(root, verified, client_of):
    def by_login(client):
        cookie = f"sessionid={client.cookies['sessionid'].value}".encode()
        return logged_in_player({"headers": [(b"cookie", cookie)]})

    def by_token(token):
        return token_holder({"headers": [(b"authorization", f"Token {token}".encode())]})

    for player in (by_login(verified), by_token(make_token(root, TOTPDevice.objects.get()))):
        assert player.is_staff
        assert player.has_perm("games.review_match")
    for player in (by_login(client_of(root)), by_token(make_token(root))):
        assert not any([player.is_staff, player.is_superuser, player.get_all_permissions()])
        assert not any([player.has_perm("games.review_match"), player.has_module_perms("games")])
        player.save()
    assert Player.objects.filter(pk=root.pk, is_staff=True, is_superuser=True).exists()


def test_staff_play_with_a_password_alone(client, recovery_codes):
    page = client.post("/accounts/login/", {"username": "Root", "password": PASSWORD}, follow=True)
    assert not page.wsgi_request.user.is_staff
    assert 'href="/admin/"' in page.text
    api = Api(Api().post("tokens/", LOGIN, 201)["token"])
    assert api.post("matches/", {"game": "rps", "bots": 1}, 201)["status"] == "playing"


def test_the_request_that_logs_in_has_no_powers_either(client, recovery_codes):
    answer = client.post("/accounts/login/", {"username": "Root", "password": PASSWORD})
    assert answer.wsgi_request.user.name == "Root"
    assert not answer.wsgi_request.user.is_superuser


def test_a_players_requests_never_ask_about_a_second_factor(ann, client_of, configure):
    configure(second_factor=True)
    client, api = client_of(ann), Api(make_token(ann))
    with CaptureQueriesContext(connection) as queries:
        for address in ("/", "/history/", "/accounts/", "/admin/"):
            client.get(address, follow=True)
        api.get("matches/")
        api.get("site/settings/", 403)
    assert [each["sql"] for each in queries if "otp_" in each["sql"]] == []
    assert {client.get(each).status_code for each in (PAGE, SET_UP, VERIFY)} == {403}


def test_an_app_counts_only_once_a_code_and_the_password_confirm_it(root, client_of, configure):
    configure(name="Mill: Rock & Roll/Club")
    client, other = client_of(root), client_of(root)
    page = client.get(SET_UP)
    key = shown_key(page)
    assert shown_key(client.get(SET_UP)) == key != shown_key(other.get(SET_UP))
    assert "no-store" in page["Cache-Control"]
    uri = urlsplit(page.context["uri"])
    assert unquote(uri.path) == "/Mill  Rock & Roll/Club:Root"
    assert parse_qs(uri.query)["secret"] == [key.replace(" ", "")]
    for password, code in ((PASSWORD, wrong_code(key)), (PASSWORD, "1"), ("no", code_for(key))):
        page = client.post(SET_UP, {"password": password, "code": code})
        assert len(page.context["form"].errors) == 1
        assert shown_key(page) == key
    assert opens_desk(other)

    form = {"password": PASSWORD, "code": code_for(key)}
    made = shown_codes(client.post(SET_UP, form))
    assert len(set(made)) == 10
    assert opens_desk(client)
    assert not opens_desk(other)
    assert refusal_of(root, form["code"]).code == "code_used"
    reloaded = client.post(SET_UP, form, follow=True)
    assert "shown only once" in reloaded.text
    assert shown_codes(reloaded) == []
    assert history(root) == ["Set up an authenticator app."]


def test_requiring_it_leads_the_only_admin_to_set_one_up(root, client_of):
    client = client_of(root)
    client.post("/api/v1/site/settings/", {"second_factor": True}, "application/json")
    page = client.get("/admin/games/player/", follow=True)
    form = {"password": PASSWORD, "code": code_for(shown_key(page))}
    assert 'href="/admin/games/player/"' in client.post(page.redirect_chain[-1][0], form).text
    assert opens_desk(client)
    assert "only replace" in client.post(f"{PAGE}remove/", {"password": PASSWORD}).text
    assert TOTPDevice.objects.exists()


@pytest.mark.parametrize(
    "retype",
    [
        lambda code: f" {code[:3]} {code[3:]}\n",
        lambda code: f"\u202a{code[:3]}\u00a0{code[3:]}\u200b\u202c",
        lambda code: code.replace("-", ""),
        lambda code: code.translate({48 + n: 0xFF10 + n for n in range(10)} | {45: 0x30FC}),
        lambda code: code.translate({48 + n: 0x0660 + n for n in range(10)} | {45: 0x2013}),
    ],
    ids=["spaced", "pasted", "no dashes", "full-width", "Arabic"],
)
def test_codes_are_read_as_people_type_them(root, recovery_codes, client_of, retype):
    for code in (code_for(KEY), recovery_codes[0]):
        assert client_of(root).post(VERIFY, {"code": retype(code)}).status_code == 302


@pytest.mark.parametrize("typed", ["12345", "1234567", "12345x", "+12345", "12345²", "1" * 5000])
def test_what_cannot_be_a_code_is_explained_and_costs_no_wait(root, recovery_codes, typed):
    assert refusal_of(root, typed).code == "bad_code"
    assert services.use_code(root, code_for(KEY))


def test_a_code_works_once_and_for_half_a_minute_either_side(root, recovery_codes, wait):
    wait(minutes=5)
    for ahead in (-60, 60):
        assert refusal_of(root, code_for(KEY, ahead)).code == "wrong_code"
        wait(minutes=1)
    for ahead in (-30, 0, 30):
        assert services.use_code(root, code_for(KEY, ahead))
    assert refusal_of(root, code_for(KEY, 30)).code == "code_used"


def test_each_wrong_code_doubles_the_wait(root, recovery_codes, client_of, wait):
    for seconds in (1, 2, 4, 8):
        assert "is wrong" in client_of(root).post(VERIFY, {"code": wrong_code()}).text
        assert refusal_of(root, code_for(KEY)).seconds == seconds
        wait(seconds=seconds)
    refusal_of(root, wrong_code())
    answer = Api().call("POST", "tokens/", LOGIN | {"code": code_for(KEY)})
    assert (answer.status_code, answer["Retry-After"]) == (429, "16")
    assert "in 16 seconds" in client_of(root).post(VERIFY, {"code": code_for(KEY)}).text
    assert services.use_code(root, recovery_codes[0])
    assert refusal_of(root, recovery_codes[0]).code == "wrong_code"
    assert refusal_of(root, recovery_codes[1]).seconds == 1


@pytest.mark.django_db(transaction=True)
def test_of_two_who_send_one_code_at_once_only_one_gets_in(root, recovery_codes):
    for code in (code_for(KEY), recovery_codes[0]):
        outcomes = at_once(*[lambda code=code: services.use_code(root, code)] * 2)
        assert sorted(isinstance(each, Refused) for each in outcomes) == [False, True]


def test_a_password_alone_changes_nothing_of_the_factor(root, recovery_codes, client_of):
    client, api, body = client_of(root), Api(make_token(root)), {"password": PASSWORD}
    for address in (SET_UP, f"{PAGE}remove/", f"{PAGE}recovery-codes/", "/accounts/delete/"):
        assert (
            client.get(address).url == client.post(address, body).url == f"{VERIFY}?next={address}"
        )
    for route, more in (
        (f"{ROUTE}set-up/", {"key": OTHER_KEY, "code": code_for(OTHER_KEY)}),
        (f"{ROUTE}remove/", {}),
        (f"{ROUTE}recovery-codes/", {}),
        ("accounts/delete/", {}),
    ):
        assert api.post(route, body | more, 403)["code"] == "second_factor_required"
    assert services.use_code(root, code_for(KEY)) == services.use_code(root, recovery_codes[0])


def test_a_new_password_is_no_way_round_it(root, verified, client_of, settings):
    def change(client, old, new):
        form = {"old_password": old, "new_password1": new, "new_password2": new}
        assert client.post("/accounts/password/", form).url == "/"

    change(verified, PASSWORD, "four of spades")
    assert opens_desk(verified)
    root.refresh_from_db()
    change(alone := client_of(root), "four of spades", "five of hearts")
    assert not opens_desk(alone)

    settings.CARDSITE_SENDS_MAIL, client = True, Client()
    root.refresh_from_db()
    uid, token = urlsafe_base64_encode(b"%d" % root.pk), default_token_generator.make_token(root)
    form = client.get(f"/accounts/reset/{uid}/{token}/").url
    assert client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD}).url == "/"
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == VERIFY


def test_an_admins_reset_link_is_no_way_round_it(root, recovery_codes, client):
    link = reset_links.make(None, root).path
    client.post(link, dict.fromkeys(["new_password1", "new_password2"], "four of spades"))
    client.post("/accounts/login/", {"username": "Root", "password": "four of spades"})
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == VERIFY


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("POST", "site/settings/"),
        ("GET", "site/overview/"),
        ("GET", "site/invitations/"),
        ("POST", "site/invitations/"),
        ("POST", "players/Ann/reset-links/"),
    ],
)
def test_a_route_for_admins_says_that_it_needs_a_code(root, recovery_codes, ann, method, route):
    answer = Api(make_token(root)).call(method, route)
    assert (answer.status_code, answer.json()["code"]) == (403, "second_factor_required")
    assert Api(make_token(root, TOTPDevice.objects.get())).call(method, route).status_code < 300


def test_the_export_tells_of_the_factor_but_holds_none_of_its_secrets(root, recovery_codes):
    answer = Api(make_token(root)).call("GET", "accounts/export/")
    held = answer.json()
    assert (held["account"]["is_superuser"], held["as_admin"]) == (True, None)
    assert held["second_factor"]["recovery_codes_left"] == 10
    secrets = [
        KEY,
        TOTPDevice.objects.get().key,
        *StaticToken.objects.values_list("token", flat=True),
    ]
    assert [each for each in secrets if each in answer.text] == []


def test_a_recovery_code_is_the_way_to_a_new_phone(root, verified, recovery_codes, client_of, wait):
    api = Api(make_token(root, TOTPDevice.objects.get()))
    client = client_of(root)
    assert "9 recovery codes" in client.post(VERIFY, {"code": recovery_codes[3]}, follow=True).text
    key = shown_key(client.get(SET_UP))
    assert opens_desk(verified)
    assert opens_settings(api)
    made = shown_codes(client.post(SET_UP, {"password": PASSWORD, "code": code_for(key)}))
    assert opens_desk(client)
    assert not opens_desk(verified)
    assert not opens_settings(api)
    assert refusal_of(root, recovery_codes[0]).code == "wrong_code"
    wait(seconds=30)
    assert services.use_code(root, made[0]) == services.use_code(root, code_for(key))
    assert history(root)[1:3] == ["Used a recovery code.", "Replaced the authenticator app."]


def test_new_recovery_codes_cancel_the_old_and_outlast_a_reload(
    root, verified, recovery_codes, wait
):
    address = f"{PAGE}recovery-codes/"
    form = {"password": PASSWORD, "batch": verified.get(address).context["batch"]}
    assert shown_codes(verified.post(address, form | {"password": "no"})) == []
    made = shown_codes(verified.post(address, form))
    assert verified.post(address, form).url == PAGE
    assert services.use_code(root, made[0])
    assert refusal_of(root, recovery_codes[0]).code == "wrong_code"
    assert "9 recovery codes" in verified.get(PAGE).text


def test_removing_it_takes_the_password_too(root, verified, client_of):
    assert "isn&#x27;t your password" in verified.post(f"{PAGE}remove/", {"password": "no"}).text
    assert verified.post(f"{PAGE}remove/", {"password": PASSWORD}).url == PAGE
    assert opens_desk(client_of(root))
    assert not StaticToken.objects.exists()
    assert history(root)[-1] == "Removed the second factor."
    assert verified.get(f"{PAGE}remove/").url == PAGE


def test_a_token_has_powers_only_with_a_code(root, recovery_codes, wait):
    alone = Api(Api().post("tokens/", LOGIN, 201)["token"])
    assert alone.get("site/settings/", 403)["code"] == "second_factor_required"
    code = code_for(KEY)
    assert Api().post("tokens/", LOGIN | {"password": "no", "code": code}, 400)
    assert opens_settings(Api(Api().post("tokens/", LOGIN | {"code": code}, 201)["token"]))
    assert Api().post("tokens/", LOGIN | {"code": code}, 400)["code"] == "code_used"
    assert sorted(each["is_verified"] for each in alone.get("tokens/")["results"]) == [False, True]
    wait(seconds=30)
    assert alone.post(f"{ROUTE}verify/", {"code": code_for(KEY)})["is_verified"]
    assert opens_settings(alone)


def test_the_account_page_gives_a_token_powers_only_when_asked(root, verified, client_of):
    def made(client, **form):
        return Api(client.post("/accounts/", form).context["new"])

    assert opens_settings(made(verified, verified="on"))
    assert not opens_settings(made(verified))
    assert not opens_settings(made(client_of(root), verified="on"))
    assert verified.get("/accounts/").text.count("staff powers") == 1


def test_a_program_can_do_all_that_the_pages_do(root, configure):
    configure(second_factor=True)
    api, body = Api(make_token(root)), {"password": PASSWORD}
    assert not opens_settings(api)
    assert Api().post("tokens/", LOGIN | {"code": "123456"}, 400)["code"] == "no_second_factor"
    key = api.post(f"{ROUTE}key/")["key"]
    app = body | {"key": key, "code": code_for(key)}
    assert api.post(f"{ROUTE}set-up/", app | {"key": "AAAA"}, 400)["code"] == "bad_key"
    assert api.post(f"{ROUTE}set-up/", app | {"password": "no"}, 400)["code"] == "wrong_password"
    first = api.post(f"{ROUTE}set-up/", app)["recovery_codes"]
    assert api.post(f"{ROUTE}set-up/", app, 400)["code"] == "already_set_up"
    assert api.post(f"{ROUTE}recovery-codes/", body)["recovery_codes"] != first
    flags = dict.fromkeys(["is_set_up", "is_required", "is_verified"], True)
    assert api.get(ROUTE) == flags | {"recovery_codes_left": 10}
    assert api.post(f"{ROUTE}remove/", body, 400)["code"] == "second_factor_mandatory"
    api.post("site/settings/", {"second_factor": False})
    api.post(f"{ROUTE}remove/", body, 204)
    for verb in ("remove", "recovery-codes"):
        assert api.post(f"{ROUTE}{verb}/", body, 400)["code"] == "no_second_factor"


@pytest.mark.parametrize("way", ["desk", "API", "command"])
def test_removing_a_lost_factor_ends_the_lost_phones_logins(root, verified, client_of, way):
    token, other = Api(make_token(root)), Player.objects.create_superuser("Other")
    if way == "desk":
        address = f"/admin/games/player/{root.pk}/rule/remove-second-factor/"
        assert address in client_of(other).get(f"/admin/games/player/{root.pk}/change/").text
        client_of(other).post(address, {"reason": "Lost phone"})
    elif way == "API":
        Api(make_token(other)).post("players/root/second-factor/remove/", {"reason": "Lost"}, 204)
    else:
        call_command("remove-second-factor", "root", stdout=StringIO())
        assert "by a command" in history(root)[-1]
    assert Ruling.objects.filter(kind="factor", player=root).count() == (way != "command")
    assert not opens_desk(verified)
    token.get("tokens/", 401)
    root.refresh_from_db()
    assert opens_desk(client_of(root))


def test_only_another_superuser_removes_it_on_the_desk(root, verified, reviewer, client_of):
    address = f"/admin/games/player/{root.pk}/rule/remove-second-factor/"
    for client in (client_of(reviewer), verified):
        assert client.post(address, {"reason": "Why not"}).status_code == 403
    own = Api(make_token(root, TOTPDevice.objects.get()))
    own.post("players/Root/second-factor/remove/", {"reason": "Why not"}, 403)
    assert TOTPDevice.objects.exists()


@pytest.mark.parametrize(
    ("name", "why"), [("Nobody", "no player named"), ("Root", "has no second")]
)
def test_the_command_says_why_it_did_nothing(root, name, why):
    with pytest.raises(CommandError, match=why):
        call_command("remove-second-factor", name)


def test_the_desk_has_no_page_that_shows_a_key_or_a_code(root, verified, recovery_codes):
    assert not any(admin.site.is_registered(each) for each in (TOTPDevice, StaticDevice))
    assert resolve("/admin/otp_totp/totpdevice/").url_name is None
    page = verified.get(f"/admin/games/player/{root.pk}/change/").text
    assert "Second factor:" in page
    assert TOTPDevice.objects.get().key not in page


def test_deleting_the_account_deletes_its_devices(root, verified):
    make_token(root, TOTPDevice.objects.get())
    assert verified.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    for model in (TOTPDevice, StaticDevice, StaticToken, VerifiedToken):
        assert not model.objects.exists()
    assert not Player.objects.get(pk=root.pk).is_on_staff


def test_staff_with_no_app_are_told_by_the_api_to_set_one_up(root, configure):
    configure(second_factor=True)
    refusal = Api(make_token(root)).get("site/invitations/", 403)
    assert refusal["code"] == "second_factor_required"
    assert "set up an authenticator app" in refusal["detail"]
