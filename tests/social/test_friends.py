import pytest

from games.accounts.services import deactivate, delete_account
from games.social import friends
from games.social.models import FriendRequest
from games.tables import chat
from games.tables.attendance import Register
from tests.helpers import start


@pytest.fixture
def names(call):
    return lambda player, path: [each["name"] for each in call(player, path).json()["results"]]


def befriend(one, other):
    friends.ask(one, other)
    friends.ask(other, one)


def test_two_people_who_have_each_asked_are_friends_until_either_parts(ann, bob, call, names):
    for _ in range(2):
        assert call(ann, "friends/", {"name": " bob"}).json()["results"] == []
    assert names(ann, "friend-requests/sent/") == ["Bob"]
    assert (names(bob, "friend-requests/received/"), names(bob, "friends/")) == (["Ann"], [])
    call(bob, "friends/", {"name": "Ann"})
    assert (names(ann, "friends/"), names(bob, "friends/")) == (["Bob"], ["Ann"])
    assert [call(bob, "friends/Ann/", method="delete").status_code for _ in range(2)] == [204, 404]
    assert not FriendRequest.objects.exists()


@pytest.mark.parametrize("path", ["friends/", "blocks/"])
@pytest.mark.parametrize(("name", "code"), [("Nobody", "no_such_player"), ("ANN", "own_name")])
def test_an_unknown_name_and_ones_own_are_refused(ann, call, path, name, code):
    answer = call(ann, path, {"name": name})
    assert (answer.status_code, answer.json()["code"]) == (400, code)


def test_a_friend_is_online_after_a_request_and_until_they_log_out(ann, bob, client_of, wait):
    befriend(ann, bob)
    browser, seen = client_of(bob), []
    for happen in (
        lambda: wait(minutes=3),
        lambda: browser.get("/"),
        lambda: browser.post("/accounts/logout/"),
    ):
        happen()
        seen.append(friends.friends_of(ann)[0].is_online)
    assert seen == [False, True, False]


@pytest.mark.parametrize("private", [False, True])
def test_a_friend_at_a_table_is_online_but_a_private_address_is_kept(ann, bob, call, private):
    befriend(ann, bob)
    match, server = start("rps", bob, private=private), Register()
    with server.attending(match, bob.pk):
        server.save()
    [friend] = call(ann, "friends/").json()["results"]
    assert (friend["is_online"], friend["is_at_table"]) == (True, True)
    assert friend["match"] == (None if private else match)


def test_a_blocked_players_request_reaches_nobody_and_looks_like_any_other(
    ann, bob, cyd, call, names, client_of
):
    assert call(ann, "blocks/", {"name": "Bob"}).json()["results"][0]["name"] == "Bob"
    blocked, ignored = (call(each, "friends/", {"name": "Ann"}) for each in (bob, cyd))
    assert (blocked.status_code, blocked.json()) == (ignored.status_code, ignored.json())
    assert names(bob, "friend-requests/sent/") == names(cyd, "friend-requests/sent/") == ["Ann"]
    assert names(ann, "friend-requests/received/") == ["Cyd"]
    assert "1 person has asked" in client_of(ann).get("/").text
    assert call(ann, "friends/", {"name": "Bob"}).json()["code"] == "blocked_by_you"
    assert [call(ann, "blocks/Bob/", method="delete").status_code for _ in range(2)] == [204, 404]
    assert names(ann, "friend-requests/received/") == ["Cyd"]


def test_muting_in_chat_is_blocking_and_ends_a_friendship(ann, bob, names):
    befriend(ann, bob)
    chat.mute(start("rps", ann, bob), ann, "Bob", True)
    assert (names(ann, "blocks/"), names(bob, "friends/")) == (["Bob"], [])
    assert names(bob, "friend-requests/sent/") == []


def test_a_deleted_account_is_on_nobodys_lists(ann, bob, cyd, names):
    befriend(ann, bob)
    friends.block(cyd, bob)
    delete_account(bob)
    assert (FriendRequest.objects.count(), names(cyd, "blocks/")) == (0, [])


def test_the_number_of_friends_has_a_limit(ann, bob, call, monkeypatch):
    monkeypatch.setattr(friends, "MOST_ASKED", 1)
    codes = [call(ann, "friends/", {"name": n}).json().get("code") for n in ("Bob", "Bob", "Cyd")]
    assert codes == [None, None, "too_many_friends"]


def test_the_page_does_all_of_it_and_keeps_a_wrong_name(ann, bob, client_of):
    def post(player, **fields):
        return client_of(player).post("/friends/", fields, follow=True).text

    assert 'value="Bobb"' in post(ann, name="Bobb")
    assert "You have asked Bob" in post(ann, name="bob")
    assert "Accept as a friend" in client_of(bob).get("/players/Ann/").text
    assert "Remove friend" in post(bob, name="Ann", action="ask", from_profile="on")
    assert "/challenge/Bob/" in client_of(ann).get("/").text
    assert "Unblock" in post(ann, name="Bob", action="block")
    assert "Unblock" not in post(ann, name="Bob", action="unblock")


def test_admins_find_a_players_requests_by_name(ann, bob, cyd, root, client_of):
    friends.ask(ann, bob)
    friends.ask(cyd, ann)
    assert "1 friend request" in client_of(root).get("/admin/social/friendrequest/?q=bob").text


def test_a_suspended_player_can_be_blocked_but_not_asked(ann, bob, call, client_of):
    deactivate(bob)
    page = client_of(ann).post("/friends/", {"name": "Bob"}, follow=True).text
    assert ("You and Bob are friends" in page, FriendRequest.objects.count()) == (False, 0)
    assert call(ann, "friends/", {"name": "Bob"}).json()["code"] == "no_such_player"
    assert call(ann, "blocks/", {"name": "Bob"}).status_code == 200
