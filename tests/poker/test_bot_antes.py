"""Every bot, and the coach, allows for the antes in the pot."""

from random import Random

import pytest

from games.poker import bots, dealer
from games.poker.coach import COACH
from games.poker.expert import expert
from games.poker.expert.deeds import deeds
from games.poker.expert.solved_play import mix
from games.poker.facts import Action, Bet
from games.poker.rules import RULES
from games.poker.variants import VARIANTS, PokerOptions
from tests.poker.positions import after, dealt, states, table


def on_turn(hand):
    return RULES.view(hand, *RULES.waiting(hand))


def answers(bot, hand):
    return {bot(on_turn(hand), Random(seed)).action for seed in range(4)}


def six_seats(cards, ante, stack=4000):
    """A table of six, at which the first to act holds these cards."""
    hole = f"2s 3h / 2d 4h / {cards} / 2h 5h / 6s 3c / 6d 4c"
    return dealt([stack] * 6, hole, "Kc", blinds=(10, 20), ante=ante)


@pytest.mark.parametrize(
    ("bot", "cards"), [(bots.easy, "5s 3h"), (bots.medium, "2s 5h"), (expert, "Ac 3h")]
)
def test_a_bot_stays_in_for_the_antes_against_a_bet_that_it_folds_to_without_them(bot, cards):
    def river(ante):
        hole = f"As Ah / {cards} / 3s 3d / 4s 4d / 6s 6d / 8s 8d"
        hand = dealt([4000] * 6, hole, "2c 9d Jc Kd 7h", blinds=(10, 20), ante=ante)
        return after(hand, "fold " * 4 + "call" + " check" * 5 + " 60")

    assert answers(bot, river(0)) == {"fold"}
    assert "fold" not in answers(bot, river(20))


def test_the_expert_opens_more_hands_with_antes():
    def opened(ante):
        solved = mix(on_turn(six_seats("Qd 9h", ante)))
        return 1 - solved.chances[0, solved.of_hand].mean()

    assert opened(0) + 0.01 < opened(3) < opened(10)


def test_antes_make_the_experts_stack_short_sooner():
    opens = [expert(on_turn(six_seats("Ad Qh", ante, stack=320)), Random(0)) for ante in (0, 5)]
    assert opens[0].amount < 100
    assert opens[1] == Bet(Action.RAISE, 315)


def test_the_expert_measures_a_rivals_bets_against_a_pot_with_the_antes():
    hand = after(dealt([1000] * 3, blinds=(10, 20), ante=10), "100 fold call 120")
    done = [(deed.verb, deed.size) for deed in deeds(RULES.view(hand, 0))]
    assert done == [("raise", 1), ("fold", 0), ("call", 0.5), ("bet", 0.5)]


def test_the_coachs_pot_odds_count_the_antes():
    hand = after(dealt([1000] * 3, blinds=(10, 20), ante=10), "100 fold")
    note = COACH.study(on_turn(hand), Bet(Action.CALL), Random(0))
    assert (note["pot"], note["call"], note["pot_odds"]) == (160, 80, 33.3)


@pytest.mark.parametrize("variant", VARIANTS)
def test_bots_and_the_coach_cope_with_stacks_that_the_ante_or_a_blind_uses_up(variant):
    def choose(view, rng):
        moves = [bot(view, rng) for bot in RULES.bots.values()]
        for each in moves:
            assert RULES.play(hand, view.seat, each)
        if view.offer:
            assert 0 <= COACH.study(view, moves[0], rng)["pot_odds"] <= 50
        return rng.choice(moves)

    for button, stacks in enumerate(([3, 8, 500, 60], [500, 500, 5, 12])):
        rng = Random(button)
        facts = dealer.single_hand(PokerOptions(variant), stacks, button, (5, 10), 5, rng)
        hand = RULES.after(table(stacks, variant=variant), facts)
        for state in states(hand, choose, rng):
            hand = state
        assert sum(RULES.scores(hand)) == sum(stacks)
