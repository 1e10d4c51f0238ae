from random import Random
from statistics import fmean

import pytest

from games.engine.cards import DECK, read_cards
from games.poker.expert.deeds import deeds
from games.poker.expert.hand_ladders import board_ladder
from games.poker.expert.packed_cards import deal, pack, scorer, unpack
from games.poker.expert.showdowns import Showdown, pot_shares, sample_showdowns
from games.poker.facts import Swap
from games.poker.rankings import RANKINGS
from games.poker.rules import RULES
from tests.poker.positions import after, dealt, move


def wins(hand, seat=1, samples=1000):
    showdowns = sample_showdowns(RULES.view(hand, seat), [1 - seat], samples, Random(0))
    return fmean(pot_shares(showdowns, {0: 0}, {0: 1}, 1))


@pytest.mark.parametrize("ranking", RANKINGS.values(), ids=RANKINGS)
def test_scores_order_hands_as_the_ranking_does(ranking):
    rng, score = Random(0), scorer(ranking)
    decks = [DECK, DECK[-16:], [card for card in DECK if card.suit in "sh"]]
    hands = [rng.sample(deck, rng.choice(ranking.sizes)) for deck in decks for _ in range(300)]
    verdicts = sorted({(score(pack(hand)), ranking.of(hand) or ()) for hand in hands})
    scores, strengths = zip(*verdicts, strict=True)
    assert len(set(scores)) == len(scores)
    assert list(strengths) == sorted(set(strengths))


def test_a_deal_leaves_out_the_cards_that_are_gone():
    assert unpack(deal(5, pack(DECK[5:]), Random(0))) == DECK[:5]


def test_aces_have_their_known_equity_against_someone_who_has_done_nothing():
    assert wins(dealt([100] * 2, "2s 3h / As Ah"), samples=3000) == pytest.approx(0.852, abs=0.02)


def test_deeds_are_measured_against_the_pot():
    hand = after(dealt([1000] * 3, blinds=(10, 20)), "70 fold call 75 225")
    done = [(deed.verb, deed.size, deed.others) for deed in deeds(RULES.view(hand, 0))]
    assert done == [
        ("raise", 1, 2),
        ("fold", 0, 2),
        ("call", 0.5, 1),
        ("bet", 0.5, 1),
        ("raise", 0.5, 1),
    ]


def test_the_harder_a_rival_bets_the_less_a_pair_is_worth():
    flop = after(dealt([1000] * 2, "2s 3h / 9s 8h", "Kc 9d 4c"), "4 call")
    checked, bet, raised = (wins(after(flop, line)) for line in ("check", "6", "check 6 24"))
    assert checked - 0.1 > bet > raised + 0.1


def test_a_draw_ranks_above_the_same_cards_without_one():
    standings = dict(zip(*board_ladder(read_cards("Kc 9d 8c")), strict=True))
    flush, straight, nothing = (standings[pack(read_cards(c))] for c in ("5c 2c", "7h 6s", "5h 2s"))
    assert min(flush, straight) > 0.4 > nothing


def test_the_fewer_cards_a_rival_draws_the_less_two_pairs_are_worth():
    hand = after(dealt([1000] * 2, "2s 3h 5d 7h Jh / 9s 9h 6c 6d Kd", variant="draw"), "4 call")
    three, none = (
        wins(move(move(hand, Swap(read_cards(gone))), Swap())) for gone in ("2s 3h 5d", "")
    )
    assert three > 0.7
    assert none < 0.3


def test_a_side_pot_is_won_from_those_who_paid_into_it():
    beaten_by_the_short_stack, tied = Showdown(5, (9, 1), (0, 0)), Showdown(5, (1, 5), (0, 0))
    paid = {0: 400, 1: 100, 2: 400}
    won = pot_shares([beaten_by_the_short_stack, tied], {0: 1, 1: 2}, paid, 400)
    assert won == pytest.approx([600 / 900, 0.5])
