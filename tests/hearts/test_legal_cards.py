from random import Random

import pytest

from games.engine.cards import read_card, read_cards
from games.engine.errors import IllegalMove
from games.hearts.bots import easy, medium
from games.hearts.expert import expert
from games.hearts.rules import RULES
from games.hearts.state import PlayCard
from games.hearts.turns import legal_cards
from tests.hearts.positions import CLEAN_TRICK, position

LATER = [CLEAN_TRICK]
SIMPLE = {"rules": "simple"}
RULINGS = {
    "the two of clubs leads": (position("2c 9c Ad"), "2c"),
    "suit must be followed": (position("9c Kc Ad 5h", "2c"), "9c Kc"),
    "no points on the first trick": (position("Qs 5h 4d", "2c"), "4d"),
    "a hand of only points may play one": (position("Qs 5h 9h", "2c"), "Qs 5h 9h"),
    "the option allows first-trick points": (
        position("Qs 5h 4d", "2c", first_trick_points=True),
        "Qs 5h 4d",
    ),
    "the jack may fall on the first trick": (position("Jd 5h", "2c", jack_of_diamonds=True), "Jd"),
    "points may be discarded later": (position("Qs 5h 4d", "9c", LATER), "Qs 5h 4d"),
    "unbroken hearts can't be led": (position("5h 4d", "", LATER), "4d"),
    "a hand of only hearts leads one": (position("5h 9h", "", LATER), "5h 9h"),
    "the queen is led before an unbroken heart": (position("5h Qs", "", LATER), "Qs"),
    "a discarded heart breaks them": (position("5h 4d", "", ["2c 3c 2h 5c"]), "5h 4d"),
    "the queen doesn't break hearts": (position("5h 4d", "", ["2c 3c Qs 5c"]), "4d"),
    "the option lets the queen break hearts": (
        position("5h 4d", "", ["2c 3c Qs 5c"], queen_breaks_hearts=True),
        "5h 4d",
    ),
    "simple: any lead but a heart": (position("2c Qs 5h", **SIMPLE), "2c Qs"),
    "simple: no heart on the second trick": (position("Qs 5h", "9c", LATER, **SIMPLE), "Qs"),
    "simple: unless there is nothing else": (position("5h 9h", "9c", **SIMPLE), "5h 9h"),
    "simple: a heart that is led is followed": (position("5h 4d", "2h", **SIMPLE), "5h"),
    "simple: a forced heart frees no others": (
        position("5h 4d", "", ["2c 3c 2h 5c"], **SIMPLE),
        "4d",
    ),
    "simple: hearts are free from the third": (position("5h 4d", "", LATER * 2, **SIMPLE), "5h 4d"),
}


@pytest.mark.parametrize(("deal", "legal"), RULINGS.values(), ids=RULINGS)
def test_people_and_bots_may_play_only_the_legal_cards(deal, legal):
    [seat] = RULES.waiting(deal)
    assert legal_cards(deal, seat) == read_cards(legal)
    for bot in (easy, medium):
        assert bot(RULES.view(deal, seat), Random(0)).card in read_cards(legal)


@pytest.mark.parametrize(
    ("rest", "legal"), [("4d 5d", "4d 5d"), ("Kh Ah", "Qs 2h 3h 4h 5h 6h 7h 8h 9h Th Jh Kh Ah")]
)
def test_the_expert_keeps_the_first_tricks_limit_too(rest, legal):
    """It imagines the other hands, so it needs a position in which all 52 cards have a place."""
    deal = position(f"Qs 2h 3h 4h 5h 6h 7h 8h 9h Th Jh {rest}", "2c")
    assert expert(RULES.view(deal, 1), Random(0)).card in read_cards(legal)


@pytest.mark.parametrize(
    ("deal", "card", "reason"),
    [
        (position("2c 9c"), "9c", "The two of clubs must be led first."),
        (position("9c 5h", "2c"), "5h", "You must follow suit: play a club."),
        (position("4d Qs", "2c"), "Qs", "can't be played on the first trick."),
        (position("4d 5h", "", LATER), "5h", "until hearts are broken."),
        (position("4d 5h", **SIMPLE), "5h", "in the first two tricks."),
        (position("4d", "2c"), "As", "You don't hold the ace of spades."),
    ],
)
def test_an_illegal_card_is_refused_with_the_rule_that_it_breaks(deal, card, reason):
    with pytest.raises(IllegalMove, match=reason):
        RULES.play(deal, len(deal.trick), PlayCard(read_card(card)))
