import pytest

from games.accounts.services import deactivate
from games.engine.errors import Refused
from games.models import Match, Player
from games.social import friends
from games.tables import lobby
from games.tables.presence import mark_connected
from games.tables.rematches import rematch
from games.tables.table import Table
from tests.helpers import open_table, settle, status, win_rps


def test_an_invitation_reserves_a_seat_until_it_is_accepted(ann, bob, cyd, call, client_of):
    match = call(ann, "matches/", {"game": "poker", "invite": ["bob", "BOB"]}).json()
    assert (match["source"], match["seat_count"], match["reserved_for"]) == (
        "challenge",
        2,
        ["Bob"],
    )
    [invitation] = call(bob, "invitations/").json()["results"]
    assert (invitation["invited_by"], invitation["match"]["id"]) == ("Ann", match["id"])
    assert "invites you" in client_of(bob).get("/").text
    assert match["id"] not in client_of(cyd).get("/").text
    assert call(cyd, f"matches/{match['id']}/join/", {}).json()["code"] == "seats_reserved"
    assert call(bob, f"matches/{match['id']}/join/", {}).json()["stakes"] == "rated"
    assert call(bob, "invitations/").json()["results"] == []


def test_an_invitation_that_was_declined_is_not_made_again(ann, bob, call):
    match = open_table("hearts", ann)
    for _ in range(2):
        invited = call(ann, f"matches/{match}/invite/", {"name": "Bob"})
        assert invited.json()["reserved_for"] == ["Bob"]
    assert call(bob, f"matches/{match}/decline/", {}).json()["reserved_for"] == []
    assert call(bob, "invitations/").json()["results"] == []
    assert call(ann, f"matches/{match}/invite/", {"name": "Bob"}).json()["code"] == "already_asked"


@pytest.mark.parametrize(
    ("invite", "code"),
    [
        (["Nobody"], "no_such_player"),
        (["Ann"], "own_name"),
        (["Robot"], "no_bot_accounts"),
        (["Dee"], "blocked_by_you"),
        (["Bob", "Cyd"], "too_many_invited"),
        ([5], "wrong_type"),
        ("Bob", "not_a_list"),
    ],
)
def test_a_bad_invitation_makes_no_table(people, call, invite, code):
    Player.objects.create_user("Robot", is_bot=True)
    friends.block(people[0], people[3])
    answer = call(people[0], "matches/", {"game": "rps", "seats": 2, "invite": invite})
    assert (answer.status_code, answer.json()["code"], Match.objects.count()) == (400, code, 0)


def test_the_waiting_room_takes_a_list_of_names_as_the_form_does(ann, bob, cyd, client_of):
    match = open_table("hearts", ann)
    client_of(ann).post(f"/matches/{match}/invite/", {"name": " bob, CYD, "})
    assert [player.reservations.get().match_id for player in (bob, cyd)] == [match, match]


def test_only_the_host_invites_and_only_to_a_free_seat(ann, bob, cyd):
    match = open_table("hearts", ann, bots=1)
    lobby.join(match, bob)
    with pytest.raises(Refused, match="Only the host"):
        lobby.invite(match, bob, "Cyd")
    lobby.invite(match, ann, "Cyd")
    with pytest.raises(Refused, match="too few free seats"):
        lobby.invite(match, ann, "Dee")


def test_a_blocked_players_challenge_reaches_nobody_and_looks_like_any_other(
    ann, bob, cyd, call, client_of
):
    friends.block(ann, bob)
    blocked, usual = (
        call(each, "matches/", {"game": "hearts", "invite": ["Ann"]}).json() for each in (bob, cyd)
    )
    assert blocked["reserved_for"] == usual["reserved_for"] == ["Ann"]
    for path in ("/", "/api/v1/invitations/"):
        seen = client_of(ann).get(path).text
        assert (blocked["id"] in seen, usual["id"] in seen) == (False, True)


def test_a_blocked_players_offer_of_a_rematch_is_not_shown(ann, bob, call):
    last = win_rps(ann, bob)
    friends.block(ann, bob)
    rematch(last, bob)
    assert call(ann, f"matches/{last}/").json()["rematch_offered_by"] == []
    assert call(ann, "invitations/").json()["results"] == []


def test_an_offer_of_a_rematch_waits_among_the_invitations(ann, bob, call):
    offer = rematch(win_rps(ann, bob, clock=86_400), bob)
    [invitation] = call(ann, "invitations/").json()["results"]
    assert (invitation["match"]["id"], invitation["invited_by"]) == (offer.pk, "Bob")


def test_a_challenge_from_a_profile_is_private_and_bots_take_the_other_seats(ann, bob, client_of):
    assert "/challenge/Bob/" in client_of(ann).get("/players/Bob/").text
    client_of(ann).post("/challenge/Bob/", {"variant": "hearts standard", "clock": "86400"})
    match = Match.objects.get(private=True, clock=86400).pk
    lobby.join(match, bob)
    assert [seat.player for seat in Table(match).seats] == [ann, bob, None, None]


def test_a_result_offers_a_challenge_to_each_opponent(ann, bob, client_of):
    page = client_of(ann).get(f"/matches/{win_rps(ann, bob)}/").text
    assert ("/challenge/Bob/" in page, "/challenge/Ann/" in page) == (True, False)


def test_the_form_for_a_table_reads_names_as_people_list_them(people, client_of):
    client_of(people[0]).post("/play/hearts/standard/", {"invite": " bob,Cyd ;  DEE, "})
    assert [each.player for each in Match.objects.get().reservations.all()] == people[1:]
    page = client_of(people[0]).post("/play/hearts/standard/", {"invite": "Bob Cyd"}).text
    assert 'value="Bob Cyd"' in page
    assert "Nobody here is called" in page


@pytest.mark.parametrize(("clock", "expected"), [(30, "abandoned"), (3600, "open")])
def test_a_challenge_to_a_live_game_lapses_two_minutes_after_its_maker_has_gone(
    ann, bob, wait, clock, expected
):
    match = open_table("rps", ann, invite=["Bob"], clock=clock)
    mark_connected(match, ann, False)
    wait(seconds=119)
    settle()
    assert status(match) == "open"
    wait(seconds=1)
    settle()
    assert status(match) == expected


def test_invitations_have_a_limit_for_each_player(ann, bob, call, settings):
    settings.CARDSITE_RATE_LIMITS, path = True, f"matches/{open_table('rps', ann)}/invite/"
    answers = [call(ann, path, {"name": "Bob"}).status_code for _ in range(61)]
    assert answers == [200] * 60 + [429]
    assert call(bob, "matches/", {"game": "rps", "invite": ["Ann"]}).status_code == 201


def test_the_lobby_offers_a_seat_that_was_reserved_for_someone_who_is_suspended(
    ann, bob, cyd, client_of
):
    match = open_table("rps", ann, invite=["Bob"])
    assert match not in client_of(cyd).get("/").text
    deactivate(bob)
    assert match in client_of(cyd).get("/").text
