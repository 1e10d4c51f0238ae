from dataclasses import dataclass

import pytest

from games.api.move_reader import MoveReader
from games.engine.cards import read_card, read_cards
from games.engine.errors import Refused
from games.hearts.state import PassCards, PlayCard
from games.poker.facts import Action, Bet, Swap
from games.rps.state import Sign, Throw
from tests.hunch.state import Call, Say


@dataclass(frozen=True)
class Bid:
    tricks: int
    is_blind: bool = False
    remark: str = ""


RPS, HEARTS, POKER = MoveReader([Throw]), MoveReader([PlayCard, PassCards]), MoveReader([Bet, Swap])
BIDS = MoveReader([Bid])


@pytest.mark.parametrize(
    ("reader", "sent", "move"),
    [
        (RPS, {"choice": " Rock "}, Throw(Sign.ROCK)),
        (HEARTS, {"card": " 10♥\ufe0f", "cards": []}, PlayCard(read_card("Th"))),
        (HEARTS, {"card": None, "cards": ["qS", "10h", "2♣"]}, PassCards(read_cards("Qs Th 2c"))),
        (POKER, {"action": "RAISE", "amount": 60.0}, Bet(Action.RAISE, 60)),
        (POKER, {"action": "call", "amount": None, "cards": []}, Bet(Action.CALL)),
        (POKER, {"action": " Draw", "amount": []}, Swap()),
        (POKER, {"action": "draw", "cards": ["2c"]}, Swap(read_cards("2c"))),
        (MoveReader([Say]), {"call": "low"}, Say(Call.LOW)),
        (BIDS, {"tricks": 0}, Bid(0)),
        (BIDS, {"tricks": 2, "is_blind": True, "remark": " hm "}, Bid(2, True, "hm")),
    ],
)
def test_a_move_is_read_however_it_is_spelled(reader, sent, move):
    assert repr(reader.read(sent)) == repr(move)


@pytest.mark.parametrize(
    ("reader", "sent", "code", "sentence"),
    [
        (RPS, {}, "missing_key", "A move must have 'choice'."),
        (RPS, {"choice": 1}, "wrong_type", "A move's choice must be a string, not 1."),
        (HEARTS, {"card": "2c", "cards": ["3c"]}, "unexpected_key", "This move takes no cards."),
        (HEARTS, {"cards": ["2c", 3]}, "wrong_type", "A move's cards must be a list of strings"),
        (HEARTS, {"card": "1x"}, "not_a_card", "'1x' is not a card."),
        (POKER, {"cards": ["2c"]}, "missing_key", "A move must have 'action'."),
        (POKER, {"action": "draw", "amount": 5}, "unexpected_key", "This move takes no amount."),
        (POKER, {"action": "fold", "cards": ["2c"]}, "unexpected_key", "This move takes no cards."),
        (
            POKER,
            {"action": "bet"},
            "unknown_word",
            "The action must be fold or check or call or raise or draw",
        ),
        (POKER, {"action": "raise", "amount": True}, "wrong_type", "A move's amount must be a"),
        (BIDS, {"tricks": 1.5}, "wrong_type", "A move's tricks must be a whole number, not 1.5."),
    ],
)
def test_a_move_of_the_wrong_shape_is_refused_with_its_cause(reader, sent, code, sentence):
    with pytest.raises(Refused) as caught:
        reader.read(sent)
    assert (caught.value.code, str(caught.value)[: len(sentence)]) == (code, sentence)
