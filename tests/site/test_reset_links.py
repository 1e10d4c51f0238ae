"""Password reset links that an admin hands over."""

from functools import partial
from importlib import import_module
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.test import Client

from games.accounts import guests, reset_links
from games.accounts.services import delete_account, make_token
from games.models import Player, ResetLink
from games.moderation import rulings
from tests.api.conftest import Api, check_against
from tests.helpers import at_once

pytestmark = pytest.mark.django_db
PASSWORD = "four of spades"
FORM = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def has_new_password(player):
    return Player.objects.get(pk=player.pk).check_password(PASSWORD)


def refusal_of(path):
    """The API's refusal of a link. It also checks that the page says the same."""
    answer = Api().post("accounts/reset/", {"link": path, "password": PASSWORD}, 400)
    assert answer["link"][0] in Client().get(path).text
    assert Client().post(path, FORM).status_code == 403
    return answer["code"]


@pytest.fixture
def helper():
    """Staff who may make links, and nothing else."""
    helper = Player.objects.create_user("Helper", is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="add_resetlink"))
    return helper


def test_a_link_from_the_players_page_works_once_and_ends_their_logins(
    client_of, configure, root, ann
):
    configure(members_only=True, sign_ups="closed")
    desk, old_browser, old_program = client_of(root), client_of(ann), Api(make_token(ann))
    page = f"/admin/games/player/{ann.pk}/"
    assert f"{page}reset-link/" in desk.get(f"{page}change/").text
    assert "link" not in desk.get(f"{page}reset-link/").context
    link, browser = desk.post(f"{page}reset-link/").context["link"], Client()
    assert 'value="Ann"' in browser.get(link).text
    assert browser.post(link, dict.fromkeys(FORM, "short")).status_code == 200
    assert old_browser.get("/accounts/").status_code == 200
    assert browser.post(link, FORM).url == "/"
    assert has_new_password(ann)
    assert [each.get("/accounts/").status_code for each in (browser, old_browser)] == [200, 302]
    old_program.get("tokens/", 401)
    assert refusal_of(link) == "link_used"
    assert LogEntry.objects.get(user=root).change_message == "Made a password reset link."
    assert "Used, " in desk.get(f"{page}change/").text
    assert link.rpartition("/")[2] not in str(ResetLink.objects.values())


def test_the_api_makes_lists_revokes_and_uses_one(root, ann):
    api, route = Api(make_token(root)), "players/ann/reset-links/"
    first = api.post(route, status=201)
    check_against("NewResetLink", first)
    assert [api.call("DELETE", route).status_code for _ in range(2)] == [204, 404]
    assert refusal_of(first["url"]) == "link_revoked"
    body = {"link": api.post(route, status=201)["url"], "password": "short"}
    assert Api().post("accounts/reset/", body, 400)["codes"].keys() == {"password"}
    assert Api().post("accounts/reset/", body | {"password": PASSWORD}) == {"name": "Ann"}
    assert has_new_password(ann)
    assert [each["state"] for each in api.get(route)["results"]] == ["used", "revoked"]


def test_a_dead_link_says_which_it_is(client_of, root, ann, wait):
    first, second = (reset_links.make(root, ann).path for _ in range(2))
    assert refusal_of(first) == "link_replaced"
    assert refusal_of(second[:-1]) == "link_unknown"
    client_of(root).post(f"/admin/games/player/{ann.pk}/reset-link/", {"revoke": ""})
    assert refusal_of(second) == "link_revoked"
    third = reset_links.make(root, ann).path
    wait(days=3, seconds=-1)
    assert reset_links.find(third)
    wait(seconds=1)
    reset_links.make(root, ann)
    assert refusal_of(third) == "link_expired"
    assert not has_new_password(ann)


@pytest.mark.parametrize(
    "change", ["password", "suspension", "deletion", "promotion", "the maker's suspension"]
)
def test_a_change_of_either_account_revokes_the_link(root, helper, ann, change):
    link = reset_links.make(helper, ann).path
    match change:
        case "password":
            ann.set_password("five of hearts")
            ann.save()
        case "suspension":
            rulings.suspend(root, ann, "Abuse")
            rulings.reinstate(root, ann, "Forgiven")
        case "deletion":
            delete_account(ann)
        case "promotion":
            Player.objects.filter(pk=ann.pk).update(is_staff=True)
        case _:
            rulings.suspend(root, helper, "Abuse")
    assert refusal_of(link) == "link_revoked"


def test_nobody_gets_a_link_to_their_own_or_a_more_powerful_account(
    client_of, root, helper, reviewer, ann, bob
):
    bob.groups.add(Group.objects.get(name="Reviewers"))  # As yet without staff status.
    everyone = [root, helper, reviewer, ann, bob]
    for admin, allowed in ((root, everyone[1:]), (helper, [ann]), (reviewer, [])):
        client, api = client_of(admin), Api(make_token(admin))
        for player in everyone:
            page = client.post(f"/admin/games/player/{player.pk}/reset-link/")
            answer = api.call("POST", f"players/{player.name}/reset-links/")
            expected = (200, 201) if player in allowed else (403, 403)
            assert (page.status_code, answer.status_code) == expected


def test_there_is_none_for_a_guest_or_a_suspended_player(root, ann):
    """For a guest, it would be a way round an invitation."""
    api = Api(make_token(root))
    guests.create_guest("Gus")
    rulings.suspend(root, ann, "Abuse")
    assert api.post("players/Gus/reset-links/", status=400)["code"] == "guest"
    assert api.post("players/Ann/reset-links/", status=400)["code"] == "inactive"


def test_it_logs_no_staff_in_and_replaces_nobodys_login(client_of, root, ann):
    browser = Client()
    assert browser.post(reset_links.make(None, root).path, FORM).url == "/accounts/login/"
    assert SESSION_KEY not in browser.session
    guest = guests.create_guest()
    browser = client_of(guest)
    assert browser.post(reset_links.make(None, ann).path, FORM).url == "/accounts/login/"
    assert browser.session[SESSION_KEY] == str(guest.pk)
    assert has_new_password(root)
    assert has_new_password(ann)


@pytest.mark.django_db(transaction=True)
def test_a_link_used_twice_at_once_sets_one_password(ann):
    link, passwords = reset_links.make(None, ann).path, ["two of clubs", "two of spades"]
    results = at_once(*(partial(reset_links.use, link, each) for each in passwords))
    ann.refresh_from_db()
    assert [each == ann for each in results] == list(map(ann.check_password, passwords))
    assert results.count(ann) == 1


def test_the_command_finds_the_player_as_the_login_page_does(monkeypatch):
    command = import_module("games.management.commands.reset-link")
    monkeypatch.setattr(command, "migrate", lambda: None)
    player, out = Player.objects.create_user("Mary Ann"), StringIO()
    call_command("reset-link", "mary", "ANN", stdout=out, stderr=StringIO())
    assert Client().post(out.getvalue().strip().partition(":8000")[2], FORM).url == "/"
    assert has_new_password(player)
    guests.create_guest("Gus")
    for name, reason in (("Nobody", "no player called 'Nobody'"), ("Gus", "guest")):
        with pytest.raises(CommandError, match=reason):
            call_command("reset-link", name)
