import pytest

from games.accounts.services import make_token
from games.models import Match
from games.registry import GAMES
from tests.api.conftest import Api


@pytest.fixture
def api(ann):
    return Api(make_token(ann))


def test_every_variant_can_be_named_beside_its_game(api):
    for game in GAMES.values():
        for variant in game.rules.variants:
            made = api.post("matches/", {"game": game.key, "variant": variant.key}, 201)
            assert Match.objects.get(pk=made["id"]).variant == variant


def test_a_variant_goes_with_options_that_agree(api):
    options = {"rules": " Standard", "target": 50}
    made = api.post("matches/", {"game": "hearts", "variant": "standard", "options": options}, 201)
    assert made["options"]["target"] == 50


@pytest.mark.parametrize(
    ("more", "field", "code"),
    [
        ({"variant": "simple", "options": {"rules": "standard"}}, "variant", "variant_conflict"),
        ({"variant": "classic"}, "variant", "unknown_variant"),
        ({"variant": 5}, "variant", "wrong_type"),
        ({"variant": "simple", "options": {"rules": "odd"}}, "options", "invalid_option"),
        ({"variant": "simple", "options": []}, "options", "not_an_object"),
    ],
)
def test_a_wrong_variant_is_refused_with_its_cause(api, more, field, code):
    assert api.post("matches/", {"game": "hearts", **more}, 400)["codes"] == {field: [code]}
