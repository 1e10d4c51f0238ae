"""A rematch is for those who were there, and only while they still are."""

import pytest

from games.accounts.services import delete_account
from games.engine.errors import Refused
from games.models import Match
from games.tables import lobby
from games.tables.presence import mark_connected
from games.tables.rematches import decline, rematch
from games.tables.table import Table
from tests.helpers import open_table, play_on, settle, start, status, throw, win_rps


def players(match):
    return [seat.player for seat in Table(match).seats]


@pytest.fixture
def last(ann, bob, wait):
    return win_rps(ann, bob)


@pytest.fixture
def offer(last, ann):
    return rematch(last, ann).pk


def test_a_stranger_with_the_link_cannot_take_the_opponents_seat(last, offer, people, client_of):
    ann, bob, cyd, _ = people
    assert 'id="join"' not in client_of(cyd).get(f"/matches/{offer}/").text
    answer = client_of(cyd).post(f"/api/v1/matches/{offer}/join/", content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (409, "seats_reserved")
    assert client_of(ann).get(f"/api/v1/matches/{offer}/").json()["reserved_for"] == ["Bob"]
    assert rematch(last, bob).pk == offer
    assert (status(offer), players(offer)) == ("playing", [ann, bob])


@pytest.mark.parametrize("front", ["/matches", "/api/v1/matches"])
@pytest.mark.parametrize("how", ["declined", "declined at the new table", "freed"])
def test_a_seat_is_free_once_it_is_declined_or_the_host_frees_it(
    last, offer, people, client_of, front, how
):
    ann, bob, cyd, _ = people
    who, path = {"declined": (bob, f"{last}/decline"), "freed": (ann, f"{offer}/free")}.get(
        how, (bob, f"{offer}/decline")
    )
    client_of(cyd).post(f"{front}/{path}/", content_type="application/json")
    with pytest.raises(Refused, match="are reserved"):
        lobby.join(offer, cyd)
    client_of(who).post(f"{front}/{path}/", content_type="application/json")
    assert ("Bob declined" in client_of(ann).get(f"/matches/{offer}/").text) == (who == bob)
    lobby.join(offer, cyd)
    assert players(offer) == [ann, cyd]


def test_someone_who_declined_is_not_asked_again_but_may_change_their_mind(
    last, offer, bob, client_of
):
    assert "Accept the rematch" in client_of(bob).get(f"/matches/{last}/").text
    decline(last, bob)
    assert "Accept the rematch" not in client_of(bob).get(f"/matches/{last}/").text
    assert rematch(last, bob).pk == offer


def test_a_deleted_account_keeps_no_seat(offer, bob, cyd):
    delete_account(bob)
    lobby.join(offer, cyd)
    assert status(offer) == "playing"


def test_a_removal_carries_over_to_every_later_rematch(ann, bob, cyd):
    match = open_table("rps", ann, {"wins": 1})
    Match.objects.get().removed.add(cyd)
    lobby.join(match, bob)
    for _ in range(2):
        throw(match, ann, "rock")
        throw(match, bob, "paper")
        match = rematch(match, ann).pk
        lobby.free_seats(match, ann)
        with pytest.raises(Refused, match="has removed you"):
            lobby.join(match, cyd)
        lobby.join(match, bob)


def test_the_host_can_remove_someone_who_has_yet_to_come(last, offer, ann, bob):
    lobby.remove(offer, ann, "bob")
    with pytest.raises(Refused, match="has removed you"):
        rematch(last, bob)


@pytest.mark.parametrize("is_ticker_late", [False, True])
def test_an_offer_lapses_soon_after_its_maker_has_gone(last, offer, ann, bob, wait, is_ticker_late):
    mark_connected(offer, ann, False)
    wait(seconds=10)
    if not is_ticker_late:
        settle()
    with pytest.raises(Refused, match="has closed"):
        lobby.join(offer, bob)
    again = rematch(last, bob).pk
    assert (status(offer), status(again), players(again)) == ("abandoned", "open", [bob])


def test_an_offer_outlasts_a_reload(last, offer, ann, bob, wait):
    mark_connected(offer, ann, False)
    wait(seconds=9)
    mark_connected(offer, ann, True)
    wait(seconds=30)
    settle()
    assert rematch(last, bob).pk == offer


@pytest.mark.parametrize("front", ["/matches", "/api/v1/matches"])
def test_without_a_socket_an_offer_stands_for_as_long_as_its_maker_reads_it(
    offer, ann, bob, client_of, wait, front
):
    for reader, expected in ((ann, "open"), (bob, "abandoned")):
        for _ in range(4):
            wait(seconds=25)
            settle()
            client_of(reader).get(f"{front}/{offer}/")
        assert status(offer) == expected


def test_someone_who_accepted_and_went_away_is_not_put_in_the_match(people, wait):
    ann, bob, cyd, dee = people
    last = start("hearts", ann, bob, cyd, options={"rules": "simple"})
    play_on(last)
    [offer] = {rematch(last, player).pk for player in (ann, bob)}
    mark_connected(offer, ann, False)
    wait(seconds=10)
    rematch(last, cyd)
    assert (status(offer), players(offer)) == ("open", [bob, cyd, None])
    with pytest.raises(Refused, match="are reserved"):
        lobby.join(offer, dee)
    assert status(rematch(last, ann).pk) == "playing"


@pytest.mark.parametrize("private", [False, True])
def test_a_spectator_can_follow_a_rematch_unless_it_is_private(ann, bob, cyd, client_of, private):
    last = win_rps(ann, bob, private=private)
    [again] = {rematch(last, player).pk for player in (ann, bob)}
    for front in ("/matches", "/api/v1/matches"):
        assert (again in client_of(cyd).get(f"{front}/{last}/").text) is not private
