import re

import pytest

from games.records.scene import scene
from games.registry import GAMES
from games.tables import lobby
from games.web.regions import render_table
from tests.helpers import move, open_table, play_on, start


def swapped(before, after):
    return set(re.findall(r'<div id="([\w-]+)" hx-swap-oob', after.since(before)))


def test_another_seats_pass_leaves_my_hand_alone(ann, bob, wait):
    match = start("hearts", ann, bob)
    before = render_table(scene(match, ann))
    move(match, bob)
    assert swapped(before, render_table(scene(match, ann))) == {"sync", "seat-1"}


def test_the_start_of_the_match_replaces_the_whole_table(ann, bob):
    match = open_table("rps", ann)
    before = render_table(scene(match, ann))
    lobby.join(match, bob)
    assert swapped(before, render_table(scene(match, ann))) == {"table"}


@pytest.mark.parametrize("key", GAMES)
def test_nothing_else_in_a_round_does(ann, key):
    match, frames = start(key, ann), set()

    def note_frame(table):
        frames.add(render_table(scene(match, ann)).frame)
        return table.match.round_count > 1

    play_on(match, note_frame)
    assert len(frames) == 1
