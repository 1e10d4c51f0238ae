from collections import Counter
from random import Random

import pytest

from games.engine.cards import DECK, by_suit, read_card, read_cards, shuffled, write_cards
from games.engine.errors import Refused
from games.engine.seats import places


@pytest.mark.parametrize("text", ["Th", "th", "TH", "10h", "10H", " 10♥ ", "T♡", "10♥\ufe0f"])
def test_a_card_is_read_however_it_is_spelled_and_printed_one_way(text):
    assert str(read_card(text)) == "Th"


@pytest.mark.parametrize("text", ["", "1h", "11h", "T", "hT", "Thh", "Tx", None, 10, ["Th"]])
def test_text_that_spells_no_card_is_refused(text):
    with pytest.raises(Refused, match="is not a card"):
        read_card(text)


def test_a_refusal_quotes_input_short_and_printable():
    with pytest.raises(Refused) as refusal:
        read_card("\ud800\n\0" + "x" * 10_000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 150


def test_a_hand_is_sorted_by_alternating_colour_then_rank():
    assert write_cards(by_suit(read_cards("2h As Kd 3s Tc 2c"))) == "2c Tc Kd 3s As 2h"


def test_a_shuffle_keeps_the_deck_and_favours_no_card():
    rng = Random(0)
    decks = [shuffled(rng) for _ in range(5200)]
    assert len(set(DECK)) == 52
    assert all(set(deck) == set(DECK) for deck in decks[:50])
    tops = Counter(deck[0] for deck in decks)
    chi_squared = sum((tops[card] - 100) ** 2 / 100 for card in DECK)
    assert chi_squared < 88  # The 0.999 quantile at 51 degrees of freedom.


def test_equal_results_share_a_place():
    assert places([7, 9, 5, 7]) == (2, 1, 4, 2)
