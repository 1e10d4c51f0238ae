"""Who may get a full account, by each of the ways to one."""

import logging
from functools import partial
from io import StringIO
from itertools import count

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client

from cardsite.logs import Formatter
from games.accounts import guests, sign_ups
from games.accounts.services import delete_account, make_token
from games.forms.accounts import SignUpForm
from games.models import Arrival, Invitation, Player
from games.records.scene import scene
from games.rendering.drawing import draw_table
from tests.api.conftest import Api, check_against
from tests.helpers import at_once, win_rps

pytestmark = pytest.mark.django_db
PASSWORD = "three of clubs"
FORM = {"name": "Maria", "password1": PASSWORD, "password2": PASSWORD}
LOGIN = {"name": "Maria", "password": PASSWORD}
NUMBERS = count(1000)
ADMIN = "/admin/games/invitation/"


def refusal_of(response):
    if response["Content-Type"] == "application/json":
        return response.json().get("code")
    if response.status_code == 302:
        return None
    return response.context["refusal"].code if response.status_code == 403 else "form_error"


def a_guest():
    """A guest from before the site's settings changed."""
    return Player.objects.create_user(f"Guest {next(NUMBERS)}", is_guest=True)


def by_page(code, password=PASSWORD):
    form = FORM | {"password1": password, "password2": password}
    return Client().post("/accounts/signup/", form | {"invitation": code})


def by_api(code, password=PASSWORD, **more):
    return Api().call(
        "POST", "accounts/", LOGIN | {"password": password, "invitation": code} | more
    )


def by_claim_page(code, password=PASSWORD):
    client = Client()
    client.force_login(a_guest())
    return client.post("/accounts/claim/", LOGIN | {"password": password, "invitation": code})


def by_claim_api(code, password=PASSWORD):
    guest = a_guest()
    body = LOGIN | {"password": password, "invitation": code}
    return Api(make_token(guest)).call("POST", "accounts/claim/", body)


WAYS = [by_page, by_api, partial(by_api, is_bot=True), by_claim_page, by_claim_api]
every_way = pytest.mark.parametrize("way", WAYS, ids=["page", "api", "bot", "claim", "claim api"])


def members():
    return [each.name for each in Player.objects.filter(is_guest=False, is_staff=False)]


@pytest.fixture
def invitation(configure):
    configure(sign_ups="invite")
    return sign_ups.invite(None)


@every_way
@pytest.mark.parametrize(
    ("setting", "has_link", "refusal"),
    [
        ("open", False, None),
        ("open", True, None),
        ("invite", False, "invitation_required"),
        ("invite", True, None),
        ("closed", False, "sign_ups_closed"),
        ("closed", True, "sign_ups_closed"),
    ],
)
def test_the_setting_holds_for_every_way_in(configure, invitation, way, setting, has_link, refusal):
    configure(sign_ups=setting)
    assert refusal_of(way(invitation.code if has_link else "")) == refusal
    assert members() == ([] if refusal else ["Maria"])
    came = [each.player.name for each in invitation.arrivals.all()]
    assert came == (members() if has_link else [])


@every_way
def test_an_invitation_also_opens_a_members_only_site(configure, invitation, way):
    configure(members_only=True)
    assert refusal_of(way(invitation.code)) is None


@every_way
def test_a_dead_link_says_which_it_is(invitation, root, wait, way):
    used, revoked = sign_ups.invite(root, days=1), sign_ups.invite(root, days=1)
    assert refusal_of(by_api(used.code, name="First")) is None
    sign_ups.revoke(root, revoked)
    wait(days=7, seconds=1)
    for code, state, words in (
        (used.code, "used", "already been used"),
        (revoked.code, "revoked", "been revoked"),
        (invitation.code, "expired", "has expired"),
        (invitation.code[:-1], "unknown", "no such invitation"),
    ):
        assert refusal_of(way(code)) == f"invitation_{state}"
        assert words in Client().get(f"/join/{code}").text
    assert members() == ["First"]


@every_way
def test_a_look_or_a_failed_try_uses_nothing_up(invitation, way):
    for look in (Client().get, Client().head):
        assert look(invitation.path).status_code == 200
    assert refusal_of(way(invitation.code, password="short"))
    holder = Player.objects.create_user("Maria")
    assert refusal_of(way(invitation.code))
    holder.delete()
    assert refusal_of(way(invitation.code)) is None


def test_a_link_makes_as_many_accounts_as_it_has_uses(invitation):
    link = sign_ups.invite(None, uses=2).path
    answers = [Client().post(link, FORM | {"name": name}) for name in ("Ada", "Bea", "Cal")]
    assert list(map(refusal_of, answers)) == [None, None, "invitation_used"]


@pytest.mark.django_db(transaction=True)
def test_those_who_race_for_the_last_use_get_one_account(invitation):
    guest = guests.create_guest()
    forms = [SignUpForm(FORM | {"name": name}) for name in ("Ada", "Bea", "Cal")]
    tries = [partial(form.create, invitation.code) for form in forms]
    results = at_once(*tries, partial(guests.claim, guest, PASSWORD, "Dot", invitation.code))
    assert [getattr(each, "code", "") for each in results].count("invitation_used") == 3
    assert members() == [Arrival.objects.get().player.name]
    assert Invitation.objects.get().times_used == 1


def test_a_link_that_dies_while_the_password_is_hashed_leaves_a_guest_as_they_were(
    invitation, root, monkeypatch
):
    monkeypatch.setattr(Player, "set_password", lambda *args: sign_ups.revoke(root, invitation))
    guest = guests.create_guest("Gus")
    body = LOGIN | {"invitation": invitation.code}
    answer = Api(make_token(guest)).post("accounts/claim/", body, 400)
    assert answer["codes"] == {"invitation": ["invitation_revoked"]}
    guest.refresh_from_db()
    assert (guest.name, guest.is_guest) == ("Gus", True)


@pytest.mark.parametrize(
    "pasted",
    [
        " {code}\n",
        "{shouted}",
        "{spaced}",
        "https://cards.example.org/join/{code}",
        "<http://192.168.1.20:8000/join/{code}/>",
        "cards.example.org/join/{code}?fbclid=abc#top",
        "Come and play: https://cards.example.org/join/{code}. See you!",
        "https://cards.example.org/accounts/claim/?invitation={code}&next=/",
        "\u200b{code}\ufeff",
    ],
)
def test_a_code_is_read_as_people_paste_it(invitation, pasted):
    code = invitation.code
    text = pasted.format(code=code, shouted=code.upper(), spaced=f"{code[:10]} -{code[10:]}")
    assert sign_ups.check(text) == invitation


@pytest.mark.parametrize("pasted", ["?", "\0", "%00", "/join/", "é" * 5000])
def test_nonsense_is_no_invitation_even_where_none_is_needed(pasted):
    assert refusal_of(by_page(pasted)) == "invitation_unknown"


def test_someone_who_may_not_join_does_not_learn_which_names_are_taken(invitation, ann):
    assert by_api("", name="Ann").json() == by_api("", name="Nobody").json()


def test_a_guest_who_opens_a_link_keeps_their_account_with_it(invitation, client_of):
    guest = guests.create_guest("Gus")
    client = client_of(guest)
    address = client.get(f"{invitation.path}/?next=/daily/").url
    assert "Keep this account</button>" in client.get(address).text
    assert "Create my account" in Client().get(address, follow=True).text
    assert client.post(address, {"password": PASSWORD}).url == "/daily/"
    assert invitation.arrivals.get().player == guest


@pytest.mark.parametrize(
    ("setting", "why"), [("invite", "an invitation"), ("closed", "taking new members")]
)
def test_pages_offer_no_account_that_is_not_on_offer(configure, client_of, ann, setting, why):
    guest = guests.create_guest("Gus")
    match, client = win_rps(guest, ann), client_of(guest)

    def pages():
        visited = ["/accounts/login/", f"/accounts/login/?next=/matches/{match}/"]
        yield from (Client().get(path, follow=True).text for path in visited)
        yield client.get("/accounts/").text
        yield client.post("/accounts/logout/").text
        yield draw_table(scene(match, guest))

    offers = ("Sign up<", "Create an account", "Keep this account", "only a password")
    assert all(any(offer in page for offer in offers) for page in pages())
    configure(sign_ups=setting)
    assert not any(offer in page for offer in offers for page in pages())
    for path in ("/accounts/login/", "/accounts/signup/"):
        assert why in Client().get(path).text
    for path in ("/accounts/", "/accounts/claim/", "/tournaments/new/rps/classic/"):
        assert why in client.get(path, follow=True).text
    configure(guests=False)
    assert why in Api().post("guests/", status=403)["detail"]


def test_an_admin_makes_copies_and_revokes_one_by_page(invitation, client_of, root):
    client = client_of(root)
    page = client.post(f"{ADMIN}add/", {"note": "<b>Club", "uses": 3, "days": 2}, follow=True)
    made = Invitation.objects.get(made_by=root)
    assert f'value="http://testserver/join/{made.code}"' in page.text
    assert "<b>Club" not in page.text
    assert client.get(f"/qr{made.path}")["Content-Type"] == "image/svg+xml"
    by_api(made.code)
    for term in ("club", "maria", f"http://testserver{made.path}"):
        listed = client.get(ADMIN, {"q": term})
        assert list(listed.context["cl"].result_list) == [made]
        assert "Maria" in listed.text
    assert (
        made.pk in client.get(f"/admin/games/player/{Arrival.objects.get().player_id}/change/").text
    )
    assert client.get(f"{ADMIN}{made.pk}/revoke/").status_code == 405
    page = client.post(f"{ADMIN}{made.pk}/revoke/", follow=True)
    assert ("Revoked" in page.text, "Maria" in page.text, made.code in page.text) == (1, 1, 0)
    client.post(ADMIN, {"action": "revoke", "_selected_action": [made.pk, invitation.pk]})
    assert not Invitation.objects.filter(revoked_at=None).exists()
    assert LogEntry.objects.filter(user=root).count() == 3


def test_an_admin_does_the_same_by_api(invitation, root):
    api = Api(make_token(root))
    made = api.post("site/invitations/", {"uses": 2, "note": "Club"}, 201)
    assert made["url"].rpartition("/")[2] == made["code"]
    by_api(made["url"])
    revoked = api.post(f"site/invitations/{made['id']}/revoke/")
    check_against("SiteInvitation", revoked)
    assert (revoked["state"], revoked["times_used"], revoked["made_by"]) == ("revoked", 1, "Root")
    assert [each["name"] for each in revoked["players"]] == ["Maria"]
    assert api.get(f"site/invitations/{made['id']}/") == revoked
    assert [each["made_by"] for each in api.get("site/invitations/")["results"]] == ["Root", None]
    for bad in ({"uses": 0}, {"uses": "2"}, {"days": 366}, {"note": "x" * 101}):
        assert bad.keys() == api.post("site/invitations/", bad, 400)["codes"].keys()


def test_a_reviewer_sees_no_link_until_given_the_permission(invitation, client_of, reviewer):
    client, api, one = client_of(reviewer), Api(make_token(reviewer)), f"{ADMIN}{invitation.pk}/"
    for path in (ADMIN, f"{ADMIN}add/", f"{one}change/", f"{one}revoke/"):
        assert client.post(path).status_code == 403
    api.get("site/invitations/", 403)
    reviewer.user_permissions.add(Permission.objects.get(codename="add_invitation"))
    assert invitation.code in client.get(f"{one}change/").text
    api.post("site/invitations/", status=201)
    api.post(f"site/invitations/{invitation.pk}/revoke/", status=403)


def test_a_deleted_account_leaves_the_list_and_its_use_stays_spent(invitation):
    by_api(invitation.code)
    delete_account(Player.objects.get())
    assert not Arrival.objects.exists()
    assert refusal_of(by_api(invitation.code)) == "invitation_used"


@pytest.mark.parametrize("path", ["/join/{}", "/qr/join/{}", "/accounts/reset-link/{}"])
def test_a_fault_is_logged_without_the_code(invitation, path):
    record = logging.makeLogRecord({"msg": f"Server Error: {path.format(invitation.code)}"})
    assert Formatter().format(record).endswith(path.format("…"))


@pytest.fixture
def invite(monkeypatch):
    monkeypatch.setattr("games.management.commands.invite.migrate", lambda: None)

    def invite(*args):
        out, err = StringIO(), StringIO()
        call_command("invite", *args, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return invite


def test_the_command_prints_the_link_alone_and_says_what_it_assumed(invite, configure, settings):
    link, notes = invite("--uses", "3", "--days", "30")
    made = Invitation.objects.get()
    assert link == f"http://127.0.0.1:8000/join/{made.code}\n"
    assert (made.uses, round((made.expires_at - made.created_at).total_seconds() / 86400)) == (
        3,
        30,
    )
    assert "CARDSITE_URL isn't set" in notes
    settings.CARDSITE_URL = "https://cards.example.org"
    configure(sign_ups="closed")
    link, notes = invite()
    assert link.startswith("https://cards.example.org/join/")
    assert ("CARDSITE_URL" in notes, "closed" in notes) == (False, True)
    assert invite("--url", "http://cards.lan:81/")[0].startswith("http://cards.lan:81/join/")


@pytest.mark.parametrize("args", [("--uses", "0"), ("--days", "999"), ("--url", "cards.lan")])
def test_the_command_makes_nothing_from_a_bad_argument(invite, args):
    with pytest.raises(CommandError, match=args[0]):
        invite(*args)
    assert not Invitation.objects.exists()


def test_a_member_who_opens_their_used_invitation_again_is_led_on(configure, client):
    configure(sign_ups="invite", members_only=True)
    link = f"{sign_ups.invite(None).path}?next=/history/"
    assert client.post(link, FORM)["Location"] == "/history/"
    page = client.get(link).text
    assert 'href="/history/">Go on<' in page
    assert "Use this invitation" not in page


def test_an_expired_form_keeps_its_pasted_invitation(configure):
    configure(sign_ups="invite")
    client = Client(enforce_csrf_checks=True)
    refused = client.post(f"/accounts/signup/?invitation={sign_ups.invite(None).code}", FORM)
    assert "Create my account" in client.get(refused.context["form_url"]).text
