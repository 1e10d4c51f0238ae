import pytest

from games.rooms.blinds import PRESETS, Blinds, read_levels
from games.rooms.models import Room
from tests.api.conftest import check_against

TOURNAMENT = {"kind": "tournament"}


def test_the_defaults_are_a_private_cash_game_of_holdem(api_of, ann):
    room = api_of(ann).post("rooms/", status=201)
    check_against("Room", room)
    wanted = {"kind": "cash", "variant": "holdem", "seats": 9, "buy_in": 2000, "blinds": [10, 20]}
    wanted |= {"ante": 0, "private": True, "status": "open", "match": None, "hands_played": 0}
    assert {key: room[key] for key in wanted} == wanted
    [host] = room["players"]
    assert [host[key] for key in ("name", "stack", "bought", "net")] == ["Ann", 2000, 2000, 0]


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        ({"kind": "sit and go"}, "kind", "cash or tournament"),
        ({"variant": "draw", "seats": 6}, "seats", "2 to 5"),
        ({"buy_in": 0}, "buy_in", "20, up to 1,000,000"),
        ({"buy_in": 10**9}, "buy_in", "20, up to 1,000,000"),
        ({"blinds": [20, 10]}, "blinds", "at least 1"),
        ({"blinds": [0, 10]}, "blinds", "at least 1"),
        ({"blinds": [0.5, 1]}, "blinds", "whole numbers"),
        ({"blinds": [True, 2]}, "blinds", "whole numbers"),
        ({"blinds": "10/20"}, "blinds", "such as [10, 20]"),
        ({"blinds": [10, 20, 5]}, "blinds", "ante is given apart"),
        ({"ante": -1}, "ante", "from 0 up to the big blind"),
        ({"levels": "turbo"}, "levels", "Only a tournament"),
        ({**TOURNAMENT, "levels": "fast"}, "levels", "turbo or regular or slow"),
        ({**TOURNAMENT, "levels": 5}, "levels", "turbo or regular or slow"),
        ({**TOURNAMENT, "levels": []}, "levels", "1 to 50 levels"),
        ({**TOURNAMENT, "levels": [[10, 20], [20]]}, "levels", "Level 2: "),
        ({**TOURNAMENT, "levels": [[10, 20], [5, 10]]}, "levels", "from 10/20 to 5/10"),
        ({**TOURNAMENT, "levels": [[5, 10]], "blinds": [1, 2]}, "blinds", "first level is 5/10"),
        ({**TOURNAMENT, "level_minutes": 0}, "level_minutes", "1 to 240 minutes"),
        ({**TOURNAMENT, "entry_closes_after_level": 99}, "entry_closes_after_level", "1 to 15"),
    ],
)
def test_a_bad_term_gets_a_sentence_that_says_what_is_allowed(api_of, ann, body, field, words):
    [sentence] = api_of(ann).post("rooms/", body, 400)[field]
    assert words in sentence
    assert not Room.objects.exists()


@pytest.mark.parametrize("preset", PRESETS.values())
@pytest.mark.parametrize("first", [Blinds(1, 1), Blinds(10, 20, 3), Blinds(500_000, 1_000_000)])
def test_a_preset_rises_from_the_hosts_blinds(preset, first):
    levels = preset.levels(first)
    assert (levels[0], read_levels(levels)) == (first, levels)
    assert levels[-1].big >= 100 * first.big
