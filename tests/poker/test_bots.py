from random import Random
from statistics import mean, stdev

import pytest

from games.engine.cards import read_cards
from games.poker import bots
from games.poker.discards import discards
from games.poker.equity import equity
from games.poker.facts import Action, Bet, Swap
from games.poker.rankings import FULL, PAIRS, SETS, TRIPS
from games.poker.rules import RULES
from games.poker.variants import VARIANTS
from tests.poker.positions import after, dealt, states, table


@pytest.mark.parametrize(
    ("ranking", "cards", "gone"),
    [
        (FULL, "5c 6d 7h 8s 9c", ""),
        (FULL, "2c 9d 9h Js Kc", "2c Js Kc"),
        (FULL, "2c 2d 9h 9s Kc", "Kc"),
        (FULL, "2h 5h 9h Js Kh", "Js"),
        (FULL, "5c 6d 7h 8s Kc", "Kc"),
        (SETS, "2h 5h 9h Jh Kh", "2h 5h 9h Jh"),
        (TRIPS, "4c 4d As", "As"),
        (PAIRS, "4c 4d", ""),
        (PAIRS, "4c Kd", "4c"),
        (PAIRS, "4c 6d", "4c 6d"),
    ],
)
def test_a_bot_discards_the_cards_that_do_not_help_its_hand(ranking, cards, gone):
    assert discards(read_cards(cards), ranking) == read_cards(gone)


def test_aces_have_their_known_equity_against_one_random_hand():
    assert equity(RULES.view(dealt([100, 100]), 0), Random(0), 3000) == pytest.approx(
        0.852, abs=0.02
    )


def test_medium_calls_with_a_weak_hand_only_at_a_good_price():
    river = dealt([5000, 5000], "As Ah / 2s 5h", "2c 9d Jc Kd 7h")
    river = after(river, "500 call" + " check" * 4)
    answers = [
        bots.medium(RULES.view(after(river, bet), 1), Random(0)).action for bet in ("100", "3000")
    ]
    assert answers == ["call", "fold"]


@pytest.mark.parametrize("bot", [bots.easy, bots.medium])
@pytest.mark.parametrize("raise_to", ["60", "1000"])
def test_no_bot_folds_aces_at_a_full_table(bot, raise_to):
    hole = "2s 3h / 2d 4h / 2h 5h / As Ah / 6s 3c / 6d 4c / 6h 5c / 7s 3s / 7d 4s"
    hand = after(dealt([1000] * 9, hole, "Kc", blinds=(10, 20)), raise_to)
    assert "fold" not in {bot(RULES.view(hand, 3), Random(seed)).action for seed in range(20)}


def all_in(view, rng):
    if view.may_draw:
        return Swap(discards(view.own.cards, view.variant.ranking))
    return Bet(Action.RAISE, view.offer.raises[-1]) if view.offer.raises else view.offer.stay


@pytest.mark.parametrize("variant", VARIANTS)
def test_medium_takes_chips_from_someone_who_goes_all_in_every_hand(variant, monkeypatch):
    monkeypatch.setattr(bots, "MEDIUM_HANDS_SAMPLED", 120)  # Quicker, and only weaker.
    rng, gains = Random(0), []
    for number in range(1000):
        seats = [bots.medium, all_in][:: (-1) ** number]
        hands = states(
            table([1000] * 2, variant=variant),
            lambda view, rng, s=seats: s[view.seat](view, rng),
            rng,
        )
        end = next(hand for hand in hands if hand.is_done)
        gains.append(end.players[number % 2].stack - 1000)
    assert mean(gains) > 2 * stdev(gains) / len(gains) ** 0.5
