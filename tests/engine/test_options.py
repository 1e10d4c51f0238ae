import pytest

from games.engine.errors import Refused
from games.hearts.options import HeartsOptions
from games.rps.state import RpsOptions


def test_a_missing_option_takes_its_default():
    assert RpsOptions.read(None) == RpsOptions.read({}) == RpsOptions(wins=2, lead=1)
    assert HeartsOptions.read({}) == HeartsOptions("standard", 100, False, False, False)


def test_a_word_is_read_in_any_case():
    assert HeartsOptions.read({"rules": " Simple "}).simple


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        (RpsOptions, {"wins": 0}, "wins must be a whole number from 1 to 50, not 0"),
        (RpsOptions, {"wins": 51}, "from 1 to 50"),
        (RpsOptions, {"wins": True}, "not True"),
        (RpsOptions, {"wins": 2.0}, "not 2.0"),
        (RpsOptions, {"lead": 3}, "lead must be 1 or 2"),
        (RpsOptions, {"lead": []}, "not a list"),
        (RpsOptions, {"best": 3}, "can't have 'best'"),
        (RpsOptions, [], "must be a JSON object"),
        (HeartsOptions, {"target": 75}, "100 or 50 or 0"),
        (HeartsOptions, {"jack_of_diamonds": 1}, "true or false"),
        (HeartsOptions, {"rules": "simple", "jack_of_diamonds": True}, "belongs to Standard"),
        (HeartsOptions, {"rules": "simple", "target": 50}, "single deal"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(kind, given, cause):
    with pytest.raises(Refused, match=cause):
        kind.read(given)
