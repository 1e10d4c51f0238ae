import pytest

from games.engine.cards import read_cards
from games.poker.rules import RULES
from tests.poker.positions import after, checked_down, dealt

ROYAL_BOARD = "Tc Jc Qc Kc Ac"


def won(hand):
    return [player.won for player in RULES.view(checked_down(hand), None).players]


def test_a_short_all_in_wins_the_main_pot_alone():
    assert won(after(dealt([100, 500, 500]), "300 call call")) == [300, 400, 0]


def test_two_all_ins_tie_for_the_main_pot_and_the_side_pot_goes_its_own_way():
    hand = dealt([50, 50, 500, 500], "As Ah / Ac Ad / Ks Kh / Qs Qh", "2c 3d 7c 8d Jh")
    assert won(after(hand, "200 call call call")) == [100, 100, 300, 0]


def test_folded_chips_make_no_side_pots():
    hand = after(dealt([500] * 5, stock=ROYAL_BOARD), "100 call call fold fold")
    assert won(hand) == [0, 0, 101, 101, 101]


def test_odd_chips_go_one_each_from_the_left_of_the_button():
    hand = after(dealt([500] * 4, stock=ROYAL_BOARD), "100 call call fold")
    assert won(hand) == [101, 0, 101, 100]


def test_each_pot_is_split_on_its_own():
    hand = dealt([500, 500, 5, 8, 500], "As Ah / Ac Ad / Ks Kh / Qs Qh / Js Jh", "2c 3d 7c 8d Th")
    assert won(after(hand, "5 8 11 call call")) == [13 + 6 + 5, 12 + 6 + 4, 0, 0, 0]


def test_uncalled_chips_go_back():
    assert RULES.scores(after(dealt([30, 100]), "80 call")) == (60, 70)


def test_when_no_hand_in_a_pot_can_win_its_players_share_it():
    hand = dealt([10, 100, 100], "2s 2h / Ks Qh / As 9h", variant="pairs")
    hand = checked_down(after(hand, "50 call call"))
    assert [(each.seat, each.claim, each.amount) for each in hand.awards] == [
        (0, "best hand", 30),
        (1, "no hand wins", 40),
        (2, "no hand wins", 40),
    ]


def test_a_showdown_marks_each_winning_hand_and_says_when_a_kicker_decided():
    hand = dealt([50, 500, 500], "9s 9h / As Kh / Ah Qh", "Ac 9d 7c 4d 2s")
    view = RULES.view(checked_down(after(hand, "200 call call")), None)
    assert [pot.by_kicker for pot in view.pots] == [False, True]
    assert set(view.winning_cards) == set(read_cards("9s 9h 9d Ac 7c As Kh"))


def test_each_pot_has_its_own_cards_and_a_board_card_counts_if_any_pot_uses_it():
    hand = dealt([50, 500, 500], "9s 9h / 2c 2d / 6h 5h", "Ac 9d Kc 7d 2s")
    view = RULES.view(checked_down(after(hand, "200 call call")), None)
    hands = "9s 9h 9d Ac Kc", "2c 2d 2s Ac Kc"
    assert [set(pot.cards) for pot in view.pots] == [set(read_cards(each)) for each in hands]
    assert [view.pots_won_with(card) for card in read_cards("Ac 9d 2s 7d")] == [
        [0, 1],
        [0],
        [1],
        [],
    ]
    assert set(view.winning_cards) == set(read_cards("9s 9h 9d 2c 2d 2s Ac Kc"))


@pytest.mark.parametrize(
    ("stacks", "actions", "verbs", "returned"),
    [
        ([50, 500], "200 call", "raise call return deal deal deal", (1, 150)),
        ([50, 500], "call check 20 fold", "call check deal bet fold return", (0, 20)),
        ([1, 500], "", "deal deal deal", None),
        ([50, 50], "50 call", "raise call deal deal deal", None),
    ],
)
def test_the_log_has_an_uncalled_bet_where_the_betting_ended(stacks, actions, verbs, returned):
    view = RULES.view(after(dealt(stacks), actions), None)
    assert [event.verb for event in view.log] == verbs.split()
    assert (view.returned and (view.returned.seat, view.returned.amount)) == returned
    assert "return" not in [event.verb for event in view.events]


def test_only_hands_that_reach_the_showdown_are_shown():
    def shown(hand):
        return [bool(player.cards) for player in RULES.view(checked_down(hand), None).players]

    assert shown(after(dealt([100] * 3), "fold call")) == [True, True, False]
    assert shown(after(dealt([100] * 3), "fold fold")) == [False] * 3
