"""A match that is lost to a suspension costs no rating, and no other loss is spared by one."""

import pytest

from games.accounts.services import delete_account
from games.engine.errors import Refused
from games.models import Match, Rating, Seat, Tally
from games.moderation import rulings
from games.records.audit import audit
from games.records.matches import in_progress
from games.tables import clock, policy
from games.tables.presence import leave, take_seat_back
from games.tables.table import Table
from tests.helpers import move, play_on, seat, start, throw, win_rps

pytestmark = pytest.mark.usefixtures("audited")


@pytest.fixture
def audited(db):
    yield
    assert list(audit()) == []


@pytest.fixture
def suspend(root, wait):
    def suspend(player):
        wait(seconds=1)
        rulings.suspend(root, player, "Abuse")
        wait(seconds=1)

    return suspend


@pytest.fixture
def reinstate(root):
    def reinstate(player):
        rulings.reinstate(root, player, "A mistake")
        player.refresh_from_db()

    return reinstate


def hearts(*players):
    match = start("hearts", *players, options={"rules": "simple"})
    move(match, players[0])
    return match


def changes(match):
    return [each.rating_change for each in Table(match).people]


def test_a_forfeit_by_suspension_rates_nobody_and_uses_up_no_rated_match(
    ann, bob, suspend, reinstate, client_of, monkeypatch
):
    monkeypatch.setattr(policy, "RATED_MATCHES_A_DAY", 1)
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    suspend(bob)
    assert (Rating.objects.count(), Tally.objects.count()) == (0, 0)
    assert "Unrated: a suspension decided it" in client_of(ann).get(f"/matches/{match}/").text
    reinstate(bob)
    assert Match.objects.get(pk=start("rps", ann, bob)).is_rated


def test_the_absence_is_named_at_the_table_in_history_and_in_the_api(ann, bob, suspend, client_of):
    match, client = hearts(ann, bob), client_of(ann)
    suspend(bob)
    assert '"role">suspended<' in client.get(f"/matches/{match}/").text
    assert client.get(f"/api/v1/matches/{match}/").json()["seats"][1]["absence"] == "suspended"
    play_on(match)
    assert "<i>suspended</i>" in client.get("/history/").text


def test_the_others_are_rated_among_themselves_before_and_after_a_void(
    ann, bob, cyd, root, suspend
):
    earlier = win_rps(ann, bob), hearts(ann, bob)
    play_on(earlier[1])
    match = hearts(ann, bob, cyd)
    suspend(bob)
    leave(match, cyd)
    play_on(match)
    assert [change and change > 0 for change in changes(match)] == [True, None, False]
    rulings.void(root, Match.objects.get(pk=earlier[1]), "Collusion")
    assert changes(match) == [158, None, -158]
    assert not Tally.objects.filter(player=bob, game_key="hearts").exists()
    assert not Rating.objects.filter(player=bob, game_key="hearts").exists()


def test_someone_who_had_left_loses_whichever_of_the_two_is_suspended(ann, bob, suspend, reinstate):
    for suspended in (ann, bob):
        match = hearts(ann, bob)
        leave(match, ann)
        suspend(suspended)
        play_on(match)
        assert seat(match, ann).absence == "left"
        assert [change > 0 for change in changes(match)] == [False, True]
        reinstate(suspended)


def test_someone_who_had_timed_out_still_loses(ann, bob, suspend, wait):
    match = hearts(ann, bob)
    while not seat(match, bob).absence:
        play_on(match, lambda table: table.seats[1].to_move)
        wait(seconds=30)
        clock.attend(match)
    suspend(bob)
    play_on(match)
    assert (seat(match, bob).absence, changes(match)) == ("timed out", [158, -158])


def test_a_seat_is_taken_back_only_after_reinstatement_and_then_counts(
    ann, bob, suspend, reinstate, client_of
):
    match = hearts(ann, bob)
    suspend(bob)
    with pytest.raises(Refused, match="login has ended"):
        take_seat_back(match, bob)
    reinstate(bob)
    assert [each.pk for each in in_progress(bob)] == [match]
    assert "Take my seat back" in client_of(bob).get(f"/matches/{match}/").text
    take_seat_back(match, bob)
    play_on(match)
    assert seat(match, bob).absence == ""
    assert None not in changes(match)


def test_a_seat_that_the_stand_in_has_lost_cannot_be_taken_back(
    ann, bob, cyd, suspend, reinstate, monkeypatch
):
    match = start("poker", ann, bob, cyd, seats=3)
    suspend(bob)
    reinstate(bob)
    monkeypatch.setattr(Table, "is_out", lambda table, seat: seat.player == bob)
    with pytest.raises(Refused, match="costs you no rating"):
        take_seat_back(match, bob)


def test_deleting_an_account_is_leaving(ann, bob):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    delete_account(bob)
    assert (seat(match, bob).absence, changes(match)) == ("left", [158, -158])


def test_the_audit_finds_a_rating_on_a_suspended_seat(ann, bob, cyd, suspend):
    match = hearts(ann, bob, cyd)
    suspend(bob)
    play_on(match)
    suspended = Seat.objects.filter(player=bob)
    suspended.update(rating_before=1500, rating_after=1400)
    assert list(audit()) == [f"hearts match {match}: seat 1 has a rating change that it shouldn't."]
    suspended.update(rating_before=None, rating_after=None)
