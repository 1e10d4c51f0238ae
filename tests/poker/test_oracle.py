"""Random Hold'em hands, played move for move beside pokerkit."""

from random import Random

import pytest
from pokerkit import Automation

from games.engine.cards import shuffled, write_cards
from games.poker.facts import Action
from games.poker.rules import RULES
from tests.poker.histories import Holdem
from tests.poker.positions import dealt, move, offered, wild

UNIT = 2520
"""Any number of winners divides it, so there are no odd chips."""
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIC = tuple(each for each in Automation if each not in BY_HAND)


def catch_up(theirs, ours):
    """Deal pokerkit our board, and make the checks that it asks of a last player with chips."""
    while theirs.status:
        if theirs.can_burn_card("??"):
            theirs.burn_card("??")
        elif theirs.board_dealing_count:
            cards = ours.board[len(theirs.board_cards) :][: theirs.board_dealing_count]
            theirs.deal_board("".join(map(str, cards)))
        elif ours.is_done:
            assert theirs.checking_or_calling_amount == 0
            theirs.check_or_call()
        else:
            return


def compare(seed):
    """Returns whether the hand stayed clear of short all-ins, on which pokerkit's rules differ."""
    rng = Random(seed)
    stacks = [UNIT * rng.randint(2, 40) for _ in range(rng.randint(2, 9))]
    deck = shuffled(rng)
    hole = [deck[2 * seat : 2 * seat + 2] for seat in range(len(stacks))]
    blinds = (UNIT, 2 * UNIT)
    ours = dealt(stacks, "/ ".join(map(write_cards, hole)), write_cards(deck[-5:]), blinds)
    theirs = Holdem.create_state(AUTOMATIC, True, 0, blinds, blinds[1], stacks, len(stacks))
    for cards in hole:
        theirs.deal_hole("".join(map(str, cards)))
    short_all_ins = 0
    catch_up(theirs, ours)
    while not ours.is_done:
        seat, call, least, most = offered(ours)
        assert (seat, call) == (theirs.actor_index, theirs.checking_or_calling_amount)
        assert most == theirs.max_completion_betting_or_raising_to_amount
        assert least is None or theirs.can_complete_bet_or_raise_to(least)
        bet = wild(RULES.view(ours, seat), rng, UNIT)
        if bet.action is Action.RAISE:
            size = bet.amount - ours.current_bet
            short_all_ins += size < ours.full_raise
            if size < blinds[1] or short_all_ins > 1:
                return False
            theirs.complete_bet_or_raise_to(bet.amount)
        else:
            theirs.fold() if bet.action is Action.FOLD else theirs.check_or_call()
        ours = move(ours, bet)
        catch_up(theirs, ours)
    assert (theirs.status, theirs.stacks) == (False, list(RULES.scores(ours)))
    return True


@pytest.mark.parametrize("first_seed", [0, 200])
def test_offers_and_results_agree_with_pokerkit(first_seed):
    assert sum(map(compare, range(first_seed, first_seed + 200))) > 120
