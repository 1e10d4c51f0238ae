import subprocess
import sys

import pytest

from games.rps import Game, Player
from tests.server import ROOT

SIGNS = {"R": "Rock", "P": "Paper", "S": "Scissors"}


def player(name, letters=""):
    made = Player(name)
    for letter in letters:
        made.choose(SIGNS[letter])
    return made


@pytest.mark.parametrize(
    ("first", "second", "options", "winner"),
    [
        ("R", "S", {"wins": 1}, "Ann"),
        ("S", "P", {"wins": 1}, "Ann"),
        ("P", "R", {"wins": 1}, "Ann"),
        ("S", "R", {"wins": 1}, "Bob"),
        ("RR", "SSPP", {}, "Ann"),
        ("RRP", "SPPR", {}, "Bob"),
        ("RP", "SS", {}, None),
        ("R", "S", {}, None),
        ("R", "SR", {}, "Bob"),
        ("RRRRR", "RSRRS", {}, "Ann"),
        ("RRR", "SPS", {"lead": 2}, None),
        ("RRRR", "SPSS", {"lead": 2}, "Ann"),
        ("R" * 200, "R" * 198 + "SS", {}, "Ann"),
        ("R" * 202, "R" * 199 + "SS", {}, None),
    ],
)
def test_the_winner_follows_from_the_choices_and_the_options(first, second, options, winner):
    assert Game(player("Ann", first), player("Bob", second), **options).winner() == winner


def test_choices_made_after_the_game_was_set_up_count():
    ann, bob = player("Ann", "R"), player("Bob", "S")
    game = Game(ann, bob)
    ann.choose(" rock ")
    bob.choose("SCISSORS")
    assert (game.winner(), ann.choices) == ("Ann", ["Rock", "Rock"])


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: Player("Al"), "at least 3"),
        (lambda: Player("  A  "), "at least 3"),
        (lambda: Player(None), "at least 3"),
        (lambda: Player("Ann").choose("Shotgun"), "rock or paper or scissors"),
        (lambda: Game(player("Ann", "R"), player("ANN", "R")), "different names"),
        (lambda: Game(player("Ann", "R"), player("Bob")), "no choice"),
        (lambda: Game(player("Ann", "R"), player("Bob", "R"), wins=0), "1 to 50"),
    ],
)
def test_bad_input_is_a_value_error(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_a_player_is_read_only_and_a_game_shows_only_its_winner():
    ann = player("Ann", "R")
    for attribute in ("name", "choices"):
        with pytest.raises(AttributeError):
            setattr(ann, attribute, "Bob")
    ann.choices.append("Shotgun")
    assert ann.choices == ["Rock"]
    assert [name for name in dir(Game(ann, player("Bob", "P"))) if name[0] != "_"] == ["winner"]


def test_the_module_plays_a_win_and_a_tie_with_nothing_but_the_standard_library():
    output = subprocess.check_output([sys.executable, "-S", "-m", "games.rps"], cwd=ROOT, text=True)
    assert [line.split(": ")[1] for line in output.splitlines()] == ["Ann wins", "a tie"]
