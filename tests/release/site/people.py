"""The kept site's settings and accounts, and what its players have to do with each other."""

from unittest.mock import patch

from django.contrib.auth.models import Group, Permission
from django.test import RequestFactory
from django.utils.text import slugify
from knox.models import AuthToken

from games.accounts import guests, reset_links, sign_ups
from games.accounts.services import delete_account, make_token
from games.admin.reviewers import REVIEWERS
from games.hosting.services import change_settings
from games.models import Player
from games.moderation import rulings
from games.notifications import addresses, preferences, subscriptions, webpush
from games.notifications.models import Kind
from games.second_factor.credentials import device_of
from games.social import friends
from tests.helpers import win_rps
from tests.release.site.stage import APP_KEY, PASSWORD, PUSH_SERVICE, browser, player
from tests.site.phone import enrol

MEMBERS = ("Demo One", "Démo Två", "Demo Three", "Demo Four", "Demo Five")


def members():
    return [player(name) for name in MEMBERS]


def found_site():
    admin = Player.objects.create_superuser("Demo Admin")
    enrol(admin, key=APP_KEY)
    terms = {"name": "Demo Club", "notice": "A notice", "about": "Some *house rules*."}
    change_settings(terms | {"sign_ups": "invite", "second_factor": True}, admin)

    tastes = {"theme": "dark", "four_colours": True, "email": "one@demo.invalid"}
    Player.objects.create_user(MEMBERS[0], password=PASSWORD, **tastes)
    Player.objects.create_user(MEMBERS[1], language="es", pace="fast")
    invitation = sign_ups.invite(admin, uses=10, note="A note")
    for name in MEMBERS[2:]:
        sign_ups.admit(Player.objects.create_user(name), invitation.code)
    sign_ups.revoke(admin, sign_ups.invite(admin))
    Player.objects.create_user("Demo Bot", is_bot=True)

    reviewer = Player.objects.create_user("Demo Reviewer", is_staff=True)
    reviewer.groups.add(Group.objects.get(name=REVIEWERS))
    reviewer.user_permissions.add(Permission.objects.get(codename="view_overview"))


def come_and_go():
    admin, one = player("Demo Admin"), player("Demo One")
    leaver, rogue = map(Player.objects.create_user, ("Demo Leaver", "Demo Suspended"))
    for each in (leaver, rogue, guests.create_guest("Demo Idle Guest")):
        win_rps(each, one)
    delete_account(leaver)
    rulings.suspend(admin, rogue, "A suspension")
    reset_links.make(admin, player("Demo Five"))
    guests.create_guest("Demo Guest", browser="a demo browser")


def make_friends():
    one, two, three, four, five = members()
    for sender, recipient in ((one, two), (two, one), (one, three), (four, one)):
        friends.ask(sender, recipient)
    friends.block(one, player("Demo Bot"))
    friends.block(four, five)


def log_in():
    """Returns the headers by which each reader is known."""
    logins = {name: _token(player(name)) for name in ("Demo Admin", "Demo One")}
    cookie = browser(player("Demo Guest")).cookies["sessionid"].value
    return logins | {"Demo Guest": {"Cookie": f"sessionid={cookie}"}}


def ask_for_notifications():
    one = player("Demo One")
    subscriptions.vapid_key()
    keys = webpush.new_key_pair()["public"], "demo" * 5 + "AA"
    token_key = AuthToken.objects.get(user=one).token_key
    subscriptions.subscribe(one, f"{PUSH_SERVICE}/one", *keys, session_key="", token_key=token_key)
    addresses.ask_to_confirm(one, RequestFactory(HTTP_HOST="localhost").get("/"))
    addresses.confirm(addresses.address_of(one))
    preferences.choose(one, {"mail": [Kind.CHALLENGE, Kind.YOUR_TURN]})


def _token(owner):
    plainly_made_up = f"{slugify(owner.name)}-token".ljust(64, "0")
    with patch("knox.crypto.create_token_string", lambda: plainly_made_up):
        return {"Authorization": f"Token {make_token(owner, verified_by=device_of(owner))}"}
