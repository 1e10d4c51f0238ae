import pytest
from django.http import QueryDict

from games.hearts.forms import CardsForm


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("turn=0&card=1x", "card"),
        ("turn=0&cards=2c&cards=2c&cards=9d", "cards"),
        ("turn=0&cards=2c&cards=9d", "cards"),
        ("turn=0&cards=2c&cards=9d&cards=1x", "cards"),
        ("turn=x&card=2c", "turn"),
        ("turn=0&card=2c&card=3c", "card"),
        ("turn=0", "__all__"),
        ("turn=0&card=2c&cards=3c&cards=4c&cards=5c", "__all__"),
    ],
)
def test_a_malformed_move_is_an_error_on_its_field(query, field):
    assert list(CardsForm(QueryDict(query)).errors) == [field]
