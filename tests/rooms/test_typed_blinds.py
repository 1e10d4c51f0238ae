"""Chips, blinds and levels, as people type or paste them."""

import pytest

from games.engine.errors import Refused
from games.rooms.typed_blinds import typed_amount, typed_blinds, typed_levels


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        ("1,000", 1000),
        (" 500 ", 500),
        ("2k", 2000),
        ("2 k", 2000),
        ("1.5K", 1500),
        ("1 000", 1000),
        ("1\N{NO-BREAK SPACE}000", 1000),
        ("500.00", 500),
        ("0", 0),
    ],
)
def test_an_amount_is_read_as_it_was_meant(typed, chips):
    assert typed_amount(typed) == chips


@pytest.mark.parametrize("typed", ["lots", "-5", "12.5", "1e3", "k", "1.2345k", "$5", "9" * 5000])
def test_what_is_no_amount_gets_an_example_of_one(typed):
    with pytest.raises(Refused, match=r"such as 500 or 2,000|digits alone"):
        typed_amount(typed)


@pytest.mark.parametrize("typed", ["1.000", "1,5", "10,00"])
def test_an_amount_that_could_be_two_is_not_guessed(typed):
    with pytest.raises(Refused, match="could mean more than one number"):
        typed_amount(typed)


@pytest.mark.parametrize(
    ("typed", "blinds"),
    [
        ("10/20", [10, 20]),
        (" 10 / 20 ", [10, 20]),
        ("10-20", [10, 20]),
        ("10 \N{EN DASH} 20", [10, 20]),
        ("500/1,000", [500, 1000]),
        ("1,500/3,000/300", [1500, 3000, 300]),
        ("1k/2k", [1000, 2000]),
        ("1 k / 2 k", [1000, 2000]),
        ("25/50, ante 5", [25, 50, 5]),
        ("25/50 (5)", [25, 50, 5]),
    ],
)
def test_blinds_are_read_as_they_were_meant(typed, blinds):
    assert typed_blinds(typed) == blinds


@pytest.mark.parametrize("typed", ["20", "10 20", "a/b", "0.5/1", "1/2/3/4", "-1/2", "10/", "/"])
def test_what_is_no_pair_of_blinds_gets_an_example_of_one(typed):
    with pytest.raises(Refused, match="such as 10/20"):
        typed_blinds(typed)


@pytest.mark.parametrize("typed", ["10/20, 20/40", ","])
def test_blinds_are_one_pair(typed):
    with pytest.raises(Refused, match="Give one pair of blinds"):
        typed_blinds(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "100/200, 200/400, 500/1,500/100",
        "100/200,200/400,500/1,500/100",
        "100/200; 200/400; 500/1500/100.",
        "100/200 200/400 500/1.5k/100",
        "100 / 200\r\n\r\n200 / 400\r\n500 / 1 500 / 100\r\n",
        "1. 100/200\n2) 200/400\nLevel 3: 500/1,500 ante 100",
        "- 100-200\n- 200-400\n- 500-1500 (100)",
    ],
)
def test_a_list_of_levels_is_read_however_it_is_laid_out(typed):
    assert typed_levels(typed) == [[100, 200], [200, 400], [500, 1500, 100]]


@pytest.mark.parametrize("gap", [",", " ", ", ", ";"])
def test_small_levels_are_not_taken_for_one_number(gap):
    assert typed_levels(gap.join(["1/2", "10/20", "15/30/5"])) == [[1, 2], [10, 20], [15, 30, 5]]


def test_the_level_that_is_wrong_is_quoted():
    with pytest.raises(Refused, match=r"15/x.* isn't like that"):
        typed_levels("10/20, 15/x, 25/50")
