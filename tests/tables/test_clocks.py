import pytest

from games.engine.errors import Refused
from games.hearts.models import Pass, PlayedCard
from games.tables import clock
from games.tables.presence import leave, take_seat_back
from games.tables.table import Table
from tests.helpers import move, places, play_on, seat, settle, start, status, throw


@pytest.fixture
def run_out(wait):
    def run_out(times=1):
        for _ in range(times):
            settle()
            wait(seconds=30)
            settle()

    return run_out


def makers(player):
    rows = [
        row for table in (Pass, PlayedCard) for row in table.objects.filter(seat__player=player)
    ]
    return [row.made_by for row in sorted(rows, key=lambda row: row.sequence)]


def test_nothing_happens_before_the_time_is_up(ann, bob, wait):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    wait(seconds=29)
    clock.attend(match)
    assert status(match) == "playing"


def test_running_out_of_time_forfeits_if_the_other_has_chosen(ann, bob, run_out):
    match = start("rps", ann, bob)
    throw(match, bob, "rock")
    run_out()
    assert places(match) == [2, 1]


def test_the_other_players_throw_does_not_restart_my_clock(ann, bob, wait):
    match = start("rps", ann, bob)
    wait(seconds=20)
    throw(match, bob, "rock")
    wait(seconds=10)
    settle()
    assert places(match) == [2, 1]


def test_if_neither_has_chosen_it_is_a_tie_whoever_is_ahead(ann, bob, run_out):
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    throw(match, bob, "paper")
    run_out()
    assert (status(match), places(match)) == ("finished", [1, 1])


def test_if_no_round_was_played_it_is_abandoned(ann, bob, run_out):
    match = start("rps", ann, bob)
    run_out()
    assert (status(match), places(match)) == ("abandoned", [None, None])


def test_the_clock_moves_once_and_after_twice_running_a_bot_stands_in(ann, run_out):
    match = start("hearts", ann, clock=30)
    move(match, ann)
    run_out()
    move(match, ann)
    run_out()
    assert not seat(match, ann).absence
    run_out()
    assert makers(ann)[:6] == ["player", "clock", "player", "clock", "clock", "stand-in"]
    assert (status(match), seat(match, ann).place) == ("finished", 4)


@pytest.mark.parametrize("come_back", [take_seat_back, move])
def test_a_player_who_timed_out_can_come_back_and_is_placed_by_score(
    ann, come_back, wait, settings
):
    match = start("hearts", ann, clock=30, options={"target": 0})
    while not (seat(match, ann).absence and seat(match, ann).to_move):
        wait(seconds=30)
        clock.attend(match)
    come_back(match, ann)
    play_on(match)
    seats = Table(match).seats
    assert not seats[0].absence
    assert seats[0].place == 1 + sum(each.score < seats[0].score for each in seats)


def test_a_stand_in_that_is_still_thinking_gives_way_to_the_player(ann, wait, monkeypatch):
    match = start("hearts", ann, clock=30)
    while not (seat(match, ann).absence and seat(match, ann).to_move):
        wait(seconds=30)
        clock.attend(match)
    bots, turn = Table(match).rules.bots, seat(match, ann).turn
    think = bots["medium"]
    monkeypatch.setitem(bots, "medium", lambda *args: take_seat_back(match, ann) or think(*args))
    clock.attend(match)
    assert (seat(match, ann).turn, seat(match, ann).to_move) == (turn, True)


def test_someone_who_left_cannot_come_back(ann, bob):
    match = start("hearts", ann, bob)
    leave(match, ann)
    for attempt in (take_seat_back, move):
        with pytest.raises(Refused, match="You have left"):
            attempt(match, ann)


def test_resigning_forfeits_even_when_ahead(ann, bob):
    match = start("rps", ann, bob)
    throw(match, ann, "paper")
    throw(match, bob, "rock")
    leave(match, ann)
    assert [(each.score, each.outcome) for each in Table(match).seats] == [(1, "lost"), (0, "won")]


def test_leavers_freeze_nothing_and_place_last_the_earlier_the_lower(ann, bob, cyd, wait):
    match = start("hearts", ann, bob, cyd, options={"target": 0})
    leave(match, bob)
    wait(seconds=1)
    leave(match, ann)
    wait(seconds=1)
    leave(match, bob)
    play_on(match)
    assert places(match)[:2] == [3, 4]
    assert set(makers(bob)) == {"stand-in"}


def test_when_the_last_person_leaves_the_match_ends_on_the_scores_so_far(ann):
    match = start("hearts", ann)
    play_on(match, lambda table: len(table.state.tricks) == 11)
    points = Table(match).state.points
    leave(match, ann)
    assert [each.score for each in Table(match).seats] == list(points)
    assert places(match) == [4, *(1 + sum(o < own for o in points[1:]) for own in points[1:])]


def test_leaving_a_finished_match_changes_nothing(ann):
    match = start("hearts", ann, options={"rules": "simple"})
    play_on(match)
    leave(match, ann)
    assert not seat(match, ann).absence


def test_a_match_in_which_no_person_moved_is_abandoned(ann):
    match = start("hearts", ann)
    settle()
    leave(match, ann)
    assert (status(match), places(match)) == ("abandoned", [None] * 4)


def test_after_seven_idle_days_the_seats_on_turn_have_left(ann, bob, wait):
    match = start("hearts", ann, bob, clock=None)
    move(match, ann)
    settle()
    wait(days=6, hours=23)
    settle()
    assert not seat(match, bob).absence
    wait(hours=1)
    settle()
    assert (seat(match, ann).absence, seat(match, bob).absence) == ("", "left")
    assert seat(match, ann).to_move


def test_bots_and_the_next_round_wait_for_people_to_follow(ann, wait, settings):
    settings.CARDSITE_BOT_DELAY = 1
    match = start("rps", ann)
    throw(match, ann, "rock")
    settle()
    assert Table(match).state.played == ()
    wait(seconds=1)
    settle()
    assert (len(Table(match).state.played), Table(match).state.number) == (1, 1)
    wait(seconds=3)
    settle()
    assert Table(match).state.number == 2
