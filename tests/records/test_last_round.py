"""A match that has just finished shows its last round before its result."""

import re

import pytest
from django.utils.html import strip_tags

from games.poker.facts import Action, Bet
from games.records.scene import scene
from games.rendering.drawing import draw_table
from games.tables import flow
from games.tables.presence import leave
from tests.helpers import create, move, play_on, settle, start, status, throw, win_rps
from tests.poker.positions import opening
from tests.server import ROOT


def told_first(match, player):
    found = re.search('<p class="last-round.*?</p>', draw_table(scene(match, player)), re.DOTALL)
    return found and strip_tags(found[0]).strip()


def test_the_last_hand_names_its_own_winner_for_as_long_as_any_other_would(ann, wait, settings):
    position = opening([50, 500], "Ks Kh / As Ah")
    match = create("poker", [ann, "bot"], position=position, bot_level="easy")
    settle()
    move(match, ann, Bet(Action.RAISE, 50))
    settle()
    settings.CARDSITE_BOT_DELAY = 1
    shown = scene(match, ann)
    assert (status(match), shown.seconds_to_result) == ("finished", 8)
    assert told_first(match, ann) == f"{shown.chairs[1].name} wins 100"
    wait(seconds=5)
    assert draw_table(scene(match, ann)).count("after-last-round wait-3") == 2
    wait(seconds=3)
    assert "last-round" not in draw_table(scene(match, ann))


def test_the_last_throw_and_the_last_trick_are_told_too(ann, bob, wait, settings):
    rps, hearts = win_rps(ann, bob), start("hearts", ann, options={"rules": "simple"})
    play_on(hearts)
    settings.CARDSITE_BOT_DELAY = 1
    assert told_first(rps, ann) == "Paper beats rock. You take the round"
    assert told_first(hearts, ann).endswith(" the last trick")
    assert [scene(match, ann).seconds_to_result for match in (rps, hearts)] == [3, 4]


def test_nobody_waits_for_the_result_of_a_resignation(ann, bob, wait, settings):
    settings.CARDSITE_BOT_DELAY = 1
    match = start("rps", ann, bob)
    throw(match, ann, "rock")
    throw(match, bob, "paper")
    wait(seconds=1)
    leave(match, ann)
    assert (status(match), told_first(match, bob)) == ("finished", None)


@pytest.mark.usefixtures("wait")
def test_the_style_sheet_can_time_every_wait(ann, bob, settings):
    match = win_rps(ann, bob)
    settings.CARDSITE_BOT_DELAY = 60
    longest = scene(match, ann).seconds_to_result
    assert longest == flow.LONGEST_FINAL_PAUSE.seconds
    styles = (ROOT / "games/static/games/table.css").read_text()
    assert all(f".wait-{n} {{ --wait: {n}s; }}" in styles for n in range(1, longest + 1))
