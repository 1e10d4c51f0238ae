from datetime import UTC, datetime
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from games.engine.skill import Entry, derive
from games.models import Match, Rating, Record, Seat, Tally
from games.moderation import rulings
from games.ratings import skills
from games.records.audit import audit
from games.rps.rules import RULES
from games.rps.state import Sign, Throw
from games.tables import clock
from games.tables.presence import leave, take_seat_back
from games.tables.table import Table
from tests.helpers import at_once, move, play_on, seat, settle, start, throw, win_rps


def gains(*places):
    entries = [Entry(n, n, place, timezone.now()) for n, place in enumerate(places)]
    return [change.after - change.before for change in derive([entries], {})]


def points(player):
    return Rating.objects.get(player=player).points


def stakes(match):
    return Match.objects.get(pk=match).stakes


def test_two_tied_winners_both_gain_more_than_the_third():
    first, also_first, third, fourth = gains(1, 1, 3, 4)
    assert first == also_first > third > fourth


def test_a_win_at_a_large_table_is_worth_more_than_a_duel_but_less_than_eight():
    assert gains(1, 2)[0] < gains(*range(1, 10))[0] < 3 * gains(1, 2)[0]


def test_the_change_is_stored_on_the_seat(ann, bob):
    seats = Table(win_rps(ann, bob)).seats
    assert [(each.rating_before, each.rating_after) for each in seats] == [
        (1500, 1658),
        (1500, 1342),
    ]
    assert (points(ann), points(bob)) == (1658, 1342)


def test_two_overlapping_losses_both_count(ann, bob, cyd):
    matches = [start("rps", other, ann, options={"wins": 1}) for other in (bob, cyd)]
    for match in matches:
        throw(match, ann, "rock")
    throw(matches[1], cyd, "paper")
    throw(matches[0], bob, "paper")
    later, earlier = (seat(match, ann) for match in matches)
    assert 1500 > earlier.rating_after == later.rating_before > later.rating_after == points(ann)


def test_beating_a_bot_fifty_times_gains_no_rating(ann, monkeypatch):
    monkeypatch.setitem(RULES.bots, "easy", lambda view, rng: Throw(Sign.ROCK))
    for _ in range(50):
        throw(start("rps", ann, options={"wins": 1}), ann, "paper")
        settle()
    assert (Record.objects.get().won, Rating.objects.count()) == (50, 0)


def test_bots_at_a_rated_table_are_left_out(ann, bob):
    match = start("hearts", ann, bob, options={"rules": "simple"})
    move(match, ann)
    leave(match, ann)
    leave(match, bob)
    assert [each.rating_change for each in Table(match).seats] == [-158, 158, None, None]


def test_stalling_a_lost_match_loses_it(ann, bob, wait):
    match = start("rps", ann, bob, clock=None)
    throw(match, ann, "rock")
    wait(days=7)
    settle()
    assert (seat(match, bob).place, seat(match, bob).rating_change) == (2, -158)


def test_letting_the_stand_in_win_is_last_place(ann, bob, wait):
    match = start("hearts", ann, bob, options={"target": 50})
    while not seat(match, ann).absence:
        play_on(match, lambda table: table.seats[0].to_move)
        wait(seconds=30)
        clock.attend(match)
    play_on(match)
    assert seat(match, ann).score < seat(match, bob).score
    assert (seat(match, ann).place, seat(match, ann).rating_change) == (4, -158)


def test_dropping_rejoining_and_finishing_is_one_result(ann, bob, wait):
    match = start("hearts", ann, bob, options={"rules": "simple"})
    while not seat(match, ann).absence:
        play_on(match, lambda table: table.seats[0].to_move)
        wait(seconds=30)
        clock.attend(match)
    take_seat_back(match, ann)
    play_on(match)
    leave(match, ann)
    assert (Rating.objects.get(player=ann).matches, Record.objects.get(player=ann).played) == (1, 1)


def test_whether_a_match_is_rated_is_fixed_and_shown_at_its_start(client_of, ann, bob):
    reasons = {
        start("rps", ann, bob): "<p>Rated</p>",
        start("rps", ann): "Unrated: a match against the bots",
        start("rps", ann, bob, casual=True): "Unrated: the host made it casual",
    }
    for match, reason in reasons.items():
        assert reason in client_of(ann).get(f"/matches/{match}/").text
    win_rps(ann, bob, casual=True)
    assert not Rating.objects.exists()


def test_a_group_gets_ten_rated_matches_of_a_game_a_day(ann, bob, cyd, wait):
    wait(seconds=(datetime(2100, 1, 1, 23, tzinfo=UTC) - timezone.now()).total_seconds())
    leave(start("rps", ann, bob), ann)  # Abandoned, so it doesn't use one up.
    ten = [*(win_rps(ann, bob) for _ in range(5)), *(start("rps", bob, ann) for _ in range(5))]
    assert {stakes(match) for match in ten} == {"rated"}
    assert stakes(start("rps", ann, bob)) == "daily_limit"
    assert {stakes(start("rps", ann, cyd)), stakes(start("hearts", ann, bob))} == {"rated"}
    wait(hours=1)
    assert stakes(start("rps", ann, bob)) == "rated"


def standing():
    rows = [
        Rating.objects.values_list("player", "mu", "sigma", "points", "matches", "last_played_at"),
        Tally.objects.values_list("player", "period", "opponents", "wins", "played"),
        Record.objects.values_list("player", "won", "tied", "lost", "counters"),
        Seat.objects.filter(match__status="finished").values_list(
            "finished_at", "player", "rating_before", "rating_after"
        ),
    ]
    return [sorted(each, key=repr) for each in rows]


@pytest.mark.parametrize("voided", [0, 5, 11])
def test_voiding_leaves_a_site_where_the_match_never_happened(
    people, root, wait, voided, monkeypatch
):
    monkeypatch.setattr(skills, "BATCH", 3)
    rng = Random(0)
    pairs = [(root, people[0]), *(rng.sample(people, 2) for _ in range(11))]

    def site(skipped):
        with transaction.atomic():
            matches = []
            for number, pair in enumerate(pairs):
                wait(minutes=1)
                matches.append(None if number == skipped else win_rps(*pair))
            if skipped is None:
                rulings.void(root, Match.objects.get(pk=matches[voided]), "Collusion")
            assert list(audit()) == []
            result = standing()
            transaction.set_rollback(True)
        wait(minutes=-len(pairs))
        return result

    assert site(skipped=None) == site(skipped=voided)


@pytest.mark.django_db(transaction=True)
def test_matches_go_on_finishing_while_ratings_are_derived_anew(people, root, monkeypatch):
    first = win_rps(*people[:2])
    win_rps(*people[1:3])
    derive_seats, finished = skills.wrong_seats, []

    def slowly(*args):
        # Another thread finishes a match, which would never return if the lock were held.
        if len(finished) < 2:
            finished.extend(at_once(lambda: win_rps(people[2], people[0])))
        return derive_seats(*args)

    with monkeypatch.context() as patch:
        patch.setattr(skills, "wrong_seats", slowly)
        rulings.void(root, Match.objects.get(pk=first), "Collusion")
    assert (len(finished), list(audit())) == (2, [])


def test_a_void_that_was_cut_short_is_finished_at_the_next_start(ann, bob, root, monkeypatch):
    first, _ = win_rps(ann, bob), win_rps(bob, ann)
    with monkeypatch.context() as patch:
        patch.setattr(rulings, "rerate", lambda game_key: None)
        rulings.void(root, Match.objects.get(pk=first), "Collusion")
    assert list(audit()) != []
    skills.resume_rerating()
    assert (points(bob), list(audit())) == (1658, [])
    assert not Match.objects.filter(needs_rerating=True).exists()


def test_a_void_during_another_ones_rerating_leaves_no_rating_behind(ann, bob, root, monkeypatch):
    first, second = (Match.objects.get(pk=win_rps(ann, bob)) for _ in "ab")
    derive_seats = skills.wrong_seats

    def overtaken(*args):
        changes = list(derive_seats(*args))
        if changes:
            rulings.void(root, second, "Collusion again")
        return iter(changes)

    monkeypatch.setattr(rulings, "rerate", lambda game_key: None)
    rulings.void(root, first, "Collusion")
    with monkeypatch.context() as patch:
        patch.setattr(skills, "wrong_seats", overtaken)
        skills.rerate("rps")
    skills.resume_rerating()
    assert not Seat.objects.exclude(rating_after=None).exists()
    assert list(audit()) == []


def test_the_rating_board_can_be_read_before_a_void_is_finished(
    ann, bob, root, client, monkeypatch
):
    monkeypatch.setattr(rulings, "rerate", lambda game_key: None)
    rulings.void(root, Match.objects.get(pk=win_rps(ann, bob)), "Collusion")
    rows = client.get("/api/v1/leaderboards/rps/?board=rating").json()["results"]
    assert [(row["wins"], row["played"]) for row in rows] == [(0, 0), (0, 0)]
