from itertools import combinations

import pytest

from games.rooms.lineup import Lineup, next_lineup

SEATS = range(5)
GROUPS = [set(each) for size in range(6) for each in combinations(SEATS, size)]


def test_the_button_moves_to_the_next_player():
    assert next_lineup({0, 2, 5}, set(), 2, 0) == Lineup([0, 2, 5], 5)


def test_sitting_out_a_big_blind_means_waiting_until_the_button_has_passed():
    others, lineup, dealt_in = {0, 1, 3, 4}, Lineup([0, 1, 3, 4], 0), []
    for _ in range(3):
        lineup = next_lineup(others, {2}, lineup.button, lineup.big_blind)
        dealt_in.append(2 in lineup.seats)
    assert dealt_in == [False, False, True]


@pytest.mark.parametrize("newcomer", [1, 3])
def test_a_third_player_is_soon_dealt_in_on_the_big_blind(newcomer):
    lineup = Lineup([0, 2], 0)
    for _ in range(2):
        if newcomer not in lineup.seats:
            lineup = next_lineup({0, 2}, {newcomer}, lineup.button, lineup.big_blind)
    assert (len(lineup.seats), lineup.big_blind) == (3, newcomer)


def test_whoever_comes_or_goes_the_blinds_are_fair():
    lasts = [Lineup(sorted(seats), at) for seats in GROUPS if len(seats) > 1 for at in seats]
    for last in lasts:
        for able in (each for each in GROUPS if len(each) > 1):
            playing, arriving = able & set(last.seats), able - set(last.seats)
            lineup = next_lineup(playing, arriving, last.button, last.big_blind)
            assert lineup.big_blind != last.big_blind
            assert playing <= set(lineup.seats) <= able
            after_button = lineup.seats[(lineup.seats.index(lineup.button) + 1) % len(lineup.seats)]
            assert len(playing) < 2 or {lineup.button, after_button} <= playing
