import pytest

from games.engine.cards import read_cards
from games.engine.errors import IllegalMove
from games.poker.facts import Action, Bet, Swap
from games.poker.rules import RULES
from tests.poker.positions import after, dealt, move, offered

DEEP = [100] * 4


def test_the_seat_after_the_big_blind_starts_and_the_big_blind_may_raise_when_only_called():
    assert offered(dealt(DEEP)) == (2, 2, 4, 100)
    assert offered(after(dealt(DEEP), "call call call")) == (1, 0, 4, 100)


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_and_then_last():
    assert offered(dealt([100, 100])) == (1, 1, 4, 100)
    assert offered(after(dealt([100, 100]), "call check")) == (0, 0, 2, 98)


def test_a_full_raise_is_the_largest_of_the_round():
    assert offered(after(dealt(DEEP), "10")) == (3, 10, 18, 100)
    assert offered(after(dealt(DEEP), "10 30")) == (0, 29, 50, 100)


def test_a_short_all_in_does_not_reopen_the_raising():
    assert offered(after(dealt([24, 100, 20, 100]), "20 call 24 call")) == (3, 4, None, None)


def test_an_all_in_for_less_than_a_full_raise_is_allowed():
    assert offered(after(dealt([100, 100, 100, 27]), "20")) == (3, 20, 27, 27)


def test_nobody_raises_when_no_opponent_could_call_more():
    assert offered(after(dealt([100, 30]), "30")) == (0, 28, None, None)


def test_a_call_is_capped_by_the_stack():
    assert offered(after(dealt([30, 100]), "80")) == (0, 28, None, None)


# The ways in which pokerkit plays differently. The odd chips are in test_pots.py.


def test_a_short_big_blind_leaves_the_price_to_call_whole():
    assert offered(dealt([100, 6, 100], blinds=(5, 10))) == (2, 10, 20, 100)


def test_an_all_in_below_the_big_blind_does_not_reopen_the_raising():
    hand = after(dealt([100, 13, 100], blinds=(5, 10)), "call call check check 3")
    assert offered(hand) == (2, 3, 13, 90)
    assert offered(after(hand, "call")) == (0, 3, None, None)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it():
    assert offered(after(dealt([18, 100, 100, 14]), "10 14 18 call")) == (2, 8, 26, 100)
    assert offered(after(dealt([17, 100, 100, 14]), "10 14 17 call")) == (2, 7, None, None)


def test_the_last_player_with_chips_is_not_asked_to_check():
    assert after(dealt([100, 100, 2]), "call fold").is_done
    assert dealt([3, 100], blinds=(5, 10)).is_done


@pytest.mark.parametrize(
    ("hand", "chosen", "reason"),
    [
        (dealt(DEEP), Bet(Action.RAISE, 3), "from 4 to 100"),
        (dealt(DEEP), Bet(Action.RAISE, 101), "from 4 to 100"),
        (dealt(DEEP), Bet(Action.RAISE), "a whole number of chips from 4 to 100"),
        (dealt(DEEP), Bet(Action.CHECK), "it costs 2 to stay in"),
        (dealt(DEEP), Bet(Action.CALL, 2), "takes no amount"),
        (dealt(DEEP), Swap(), "no cards can be swapped"),
        (dealt([100, 3]), Bet(Action.RAISE, 4), "only raise is all-in, to 3"),
        (after(dealt([100, 30]), "30"), Bet(Action.RAISE, 60), "only call 28 or fold"),
        (after(dealt([100, 100]), "call"), Bet(Action.FOLD), "checking is free"),
        (after(dealt([100, 100]), "call"), Bet(Action.CALL), "checking is free"),
    ],
)
def test_a_bad_bet_is_refused_with_what_is_allowed(hand, chosen, reason):
    with pytest.raises(IllegalMove, match=reason):
        move(hand, chosen)


def drawing():
    return after(dealt([100, 100, 2], variant="pairs", stock="2c 3d 4h"), "call call check")


def test_everyone_draws_in_turn_from_the_left_of_the_button_all_in_players_too():
    hand = drawing()
    for seat, gone in enumerate(["As", "", "Qs Qh"]):
        assert RULES.waiting(hand) == (seat,)
        hand = move(hand, Swap(read_cards(gone)))
    assert [set(each.cards) for each in hand.players] == [
        set(read_cards(text)) for text in ("2c Ah", "Ks Kh", "3d 4h")
    ]
    assert offered(hand) == (0, 0, 2, 98)


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        (Swap(read_cards("Ks")), "don't hold the king of spades. Swap from none to all 2"),
        (Swap(read_cards("As As")), "ace of spades is there twice"),
        (Bet(Action.CHECK), "This is the draw"),
    ],
)
def test_a_bad_draw_is_refused(chosen, reason):
    with pytest.raises(IllegalMove, match=reason):
        move(drawing(), chosen)


@pytest.mark.parametrize(
    ("hand", "chosen"),
    [
        (dealt(DEEP), Bet(Action.FOLD)),
        (after(dealt([100, 100]), "call"), Bet(Action.CHECK)),
        (drawing(), Swap()),
    ],
)
def test_running_out_of_time_checks_or_folds_or_keeps_the_cards(hand, chosen):
    assert RULES.on_timeout(RULES.view(hand, RULES.waiting(hand)[0]), None) == chosen
