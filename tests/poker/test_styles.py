"""The medium bots are tight, loose or wild, and say so."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine.rules import Level
from games.poker import bots
from games.poker.rules import RULES
from games.rooms import hosting, services
from games.rooms.evening import Evening
from games.tables.bots import question_for
from games.tables.table import Table
from tests.helpers import start
from tests.poker.positions import states, table
from tests.rooms.helpers import hand, open_room


def styles(seats):
    return [seat.bot_style and seat.bot_style.key for seat in seats]


def first_moves(style):
    """Count the moves of the first to act at a table of four."""
    moves = Counter()
    for seed in range(150):
        dealt = next(states(table([1000] * 4), None, rng := Random(seed)))
        moves[style.bot(RULES.view(dealt, *RULES.waiting(dealt)), rng).action] += 1
    return moves


def test_each_style_plays_as_its_name_says(monkeypatch):
    monkeypatch.setattr(bots, "MEDIUM_HANDS_SAMPLED", 120)
    tight, loose, wild = map(first_moves, RULES.styles)
    assert tight["fold"] > 2 * max(loose["fold"], wild["fold"])
    assert loose["call"] > 2 * tight["call"]
    assert wild["raise"] > 2 * max(tight["raise"], loose["raise"])


def test_the_medium_bots_at_a_table_differ_and_the_page_and_the_api_say_how(ann, client):
    match = start("poker", ann, seats=4, bot_level=Level.MEDIUM)
    assert styles(Table(match).seats) == [None, "tight", "loose", "wild"]
    client.force_login(ann)
    page = client.get(Table(match).match.get_absolute_url()).text
    assert 'wild </span><span class="level">medium </span>bot' in page
    seats = client.get(f"/api/v1/matches/{match}/").json()["seats"]
    assert [seat["bot_style"] for seat in seats] == [None, "tight", "loose", "wild"]


@pytest.mark.parametrize(("game", "level"), [("poker", Level.EASY), ("hearts", Level.MEDIUM)])
def test_other_bots_have_no_style(ann, game, level):
    assert not any(styles(Table(start(game, ann, bot_level=level)).seats))


def test_a_bot_is_asked_in_its_own_style_and_a_stand_in_in_none(ann, monkeypatch):
    asked = []

    def noting(name):
        return lambda view, rng: asked.append(name)

    noted = tuple(replace(style, bot=noting(style.key)) for style in RULES.styles)
    seen = Table(start("poker", ann, seats=4, bot_level=Level.MEDIUM))
    monkeypatch.setattr(RULES, "styles", noted)
    monkeypatch.setattr(RULES, "play", lambda *args: [])
    monkeypatch.setitem(RULES.bots, Level.MEDIUM, noting("plain"))
    for seat in seen.seats:
        question_for(seen, seat).answer()
    assert asked == ["plain", "tight", "loose", "wild"]


def test_a_rooms_bot_keeps_its_style_when_it_gives_up_its_name(ann, bob):
    room = open_room(ann)
    for _ in range(2):
        hosting.add_bot(room, ann, Level.MEDIUM)
    bob.name = "Clover"
    bob.save()
    services.join(room, bob)
    hosting.start(room, ann)
    seated = {each.name: each for each in Evening(room).members if each.is_built_in}
    dealt_in = {each.name: each for each in hand(room).seats if each.is_built_in}
    for found in (seated, dealt_in):
        assert {name: each.bot_style.key for name, each in found.items()} == {
            "Basil": "tight",
            "Maple": "loose",
        }
