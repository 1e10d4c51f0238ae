"""What Spanish and German readers type is read as they mean it, or is refused."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from games.engine.errors import Refused
from games.forms.fields import WholeNumberField
from games.poker.hand_reader import read_showdown
from games.rooms.typed_blinds import typed_amount, typed_levels
from games.rps.throw_reader import read_throws


@pytest.fixture(params=["es", "de"])
def reader(request):
    with translation.override(request.param):
        yield


@pytest.mark.parametrize(
    ("typed", "chips"),
    [("1.000", 1000), ("1 000", 1000), ("1.250.000", 1_250_000), ("1,5k", 1500), ("1.5k", 1500)],
)
def test_chips_are_read_in_the_readers_way(reader, typed, chips):
    assert typed_amount(typed) == chips


@pytest.mark.parametrize("typed", ["1,000", "1.5", "1,50", "10.00", "1.500k", "1,000.000"])
def test_chips_that_could_be_misread_are_refused(reader, typed):
    with pytest.raises(Refused):
        typed_amount(typed)


def test_levels_keep_their_thousands(reader):
    typed = "Nivel 1: 500/1.000\n1.000/2.000,1,5k/3k"
    assert typed_levels(typed) == [[500, 1000], [1000, 2000], [1500, 3000]]


def test_a_thousand_in_a_field_for_small_numbers_isnt_read_as_one():
    assert WholeNumberField().clean("12.0") == 12
    with pytest.raises(ValidationError):
        WholeNumberField().clean("1.000")


@pytest.mark.parametrize(
    ("language", "typed", "initial"),
    [("es", "Piedra, papel y tijeras, rock", "p"), ("de", "Stein, Papier und Schere, rock", "S")],
)
def test_throws_are_read_in_the_readers_words_but_not_by_a_doubtful_initial(
    language, typed, initial
):
    with translation.override(language):
        assert read_throws(typed) == ["rock", "paper", "scissors", "rock"]
        with pytest.raises(Refused) as refusal:
            read_throws(initial)
    assert refusal.value.code == "initial_in_doubt"


@pytest.mark.parametrize(
    ("language", "board", "rank"), [("es", "En la mesa", "rey"), ("de", "Tisch", "Dame")]
)
def test_the_readers_words_for_the_board_and_for_cards_are_not_taken_for_names(
    language, board, rank
):
    with translation.override(language):
        showdown = read_showdown(f"Ann: Ah Kd\nBob: 9s 9c\n{board}: 2c 7d Js")
        assert (len(showdown.hands), len(showdown.board)) == (2, 3)
        with pytest.raises(Refused):
            read_showdown(f"{rank} 9 9")
