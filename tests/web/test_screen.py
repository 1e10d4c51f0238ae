import re

import pytest

from games.records.scene import scene
from games.registry import GAMES
from games.tables import lobby
from games.web.screen import Screen
from tests.helpers import move, open_table, play_on, start


def swapped(screen, match, viewer):
    return set(re.findall(r'<div id="([\w-]+)" hx-swap-oob', screen.update(scene(match, viewer))))


def test_another_seats_pass_leaves_my_hand_alone(ann, bob, wait):
    match, screen = start("hearts", ann, bob), Screen()
    assert swapped(screen, match, ann) == {"table"}
    move(match, bob)
    assert swapped(screen, match, ann) == {"sync", "seat-1"}


def test_the_start_of_the_match_replaces_the_whole_table(ann, bob):
    match, screen = open_table("rps", ann), Screen()
    swapped(screen, match, ann)
    lobby.join(match, bob)
    assert swapped(screen, match, ann) == {"table"}


@pytest.mark.parametrize("key", GAMES)
def test_nothing_else_in_a_round_does(ann, key):
    match, frames = start(key, ann), set()

    def note_frame(table):
        screen = Screen()
        screen.update(scene(match, ann))
        frames.add(tuple(screen.frame))
        return table.match.round_count > 1

    play_on(match, note_frame)
    assert len(frames) == 1
