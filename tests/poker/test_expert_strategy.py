"""How the expert plays its whole range, and how a briefing changes that."""

from functools import partial
from itertools import islice
from random import Random

import numpy as np
import pytest

from games.engine.cards import DECK, read_cards, without, write_cards
from games.engine.effort import EFFORTS
from games.poker import dealer
from games.poker.expert import expert, readings, solved_play
from games.poker.expert.briefing import Briefing, briefed
from games.poker.expert.habits import MOST_TRUST, USUAL, Noticed, Situation, Verb, habits_from
from games.poker.expert.packed_cards import CARD_BITS, pack
from games.poker.expert.ranges import read_ranges
from games.poker.facts import Action, Swap
from games.poker.rules import RULES
from games.poker.solver.hole_cards import hole_number
from games.poker.variants import VARIANTS, PokerOptions
from tests.poker.positions import after, dealt, move, states, table, wild

BOARD = "Kc 9d 4c 2h 7s"
MAY_BET, FACES_A_BET = Situation(False, False, 0), Situation(False, False, 2)
PLAIN = Briefing()
SEEDS = 8


def blinds_10_20(stacks, hole="2s 3h / 2d 4h / 3s 5h / 6s 3c / 6d 5c / 6h 5d", **terms):
    return dealt(stacks, hole, BOARD, blinds=(10, 20), **terms)


def on_turn(hand, briefing=PLAIN):
    return briefed(RULES.view(hand, *RULES.waiting(hand)), briefing)


def chances(hand, action, briefing=PLAIN):
    """The chance that the expert takes this action, for each pair of hole cards."""
    mix = solved_play.mix(on_turn(hand, briefing))
    rows = [bet.action == action for bet in mix.bets]
    return mix.chances[rows].sum(axis=0)[mix.of_hand]


def share(hand, action, briefing=PLAIN):
    """The share of its range with which the expert takes this action."""
    view = on_turn(hand, briefing)
    start, steps = solved_play.history(view)
    terms = readings.Terms("holdem", start, view.seat, briefing)
    weights = readings.read(terms, 1 - view.seat, steps).ranges[view.seat]
    return np.average(chances(hand, action, briefing), weights=weights)


def forget():
    readings.read.cache_clear()
    readings._solved.cache_clear()


def knowing(seat, situation, verb, seats=2):
    return Briefing.recalling([Noticed(seat, situation, verb)] * 40, None, seats, False)


def test_a_hurried_solving_never_stands_in_for_a_full_one():
    view = on_turn(after(blinds_10_20([2000, 2000]), "call check 30"))
    forget()
    full = solved_play.mix(view).chances
    forget()
    assert not np.array_equal(solved_play.mix(view, effort=0.125).chances, full)
    assert np.array_equal(solved_play.mix(view).chances, full)


@pytest.mark.parametrize("variant", VARIANTS)
def test_its_moves_are_legal_at_the_least_effort(variant):
    hurried = partial(expert, effort=EFFORTS[-1])
    *_, last = states(table([2000] * 4, variant=variant, hands=10), hurried, Random(1))
    assert RULES.is_over(last)


def test_at_ten_big_blinds_it_pushes_and_calls_as_often_as_the_equilibrium_does():
    hand = blinds_10_20([200, 200])
    assert {bet.amount for bet in solved_play.mix(on_turn(hand)).bets} == {None, 200}
    assert chances(hand, Action.RAISE).mean() == pytest.approx(0.58, abs=0.02)
    assert chances(after(hand, "200"), Action.CALL).mean() == pytest.approx(0.375, abs=0.02)


def test_it_pushes_more_hands_with_antes_and_with_fewer_players_behind():
    first, with_antes = (blinds_10_20([160] * 6, ante=ante) for ante in (0, 3))
    pushes = [chances(hand, Action.RAISE).mean() for hand in (first, with_antes)]
    assert pushes[0] + 0.02 < pushes[1] < chances(after(first, "fold " * 4), Action.RAISE).mean()


def test_with_places_at_stake_it_calls_a_bigger_stack_less_while_a_short_one_is_left():
    pushed = after(blinds_10_20([900, 200, 45, 45]), "fold fold 200")
    for_chips = chances(pushed, Action.CALL).mean()
    assert chances(pushed, Action.CALL, Briefing(plays_for_places=True)).mean() < 0.75 * for_chips


@pytest.mark.parametrize("line", ["44 call", "44 call check check", "44 call" + " check" * 4])
@pytest.mark.parametrize("pots", [0.25, 0.6, 1, 2.5, 22])
def test_no_size_of_bet_gets_many_more_folds_than_a_bluff_needs(line, pots):
    """A hand that could have checked has something to lose, so a few more folds are sound."""
    hand = after(blinds_10_20([2000] * 2), f"{line} {round(88 * pots)}")
    assert share(hand, Action.FOLD) < pots / (1 + pots) + 0.1


def test_its_strategy_is_the_same_whatever_it_holds():
    hands = [
        after(blinds_10_20([2000] * 2, f"2s 3h / {own}"), "50 call 61")
        for own in ("As Ah", "8s 3d")
    ]
    found = []
    for hand in hands:
        forget()
        found.append(chances(hand, Action.FOLD))
    assert (found[0] == found[1]).all()
    assert found[0][hole_number(read_cards("As Ah"))] == 0
    assert found[0][hole_number(read_cards("8s 3d"))] > 0.8


def test_it_folds_less_to_someone_who_always_bets_and_more_to_someone_who_never_has():
    river = after(blinds_10_20([2000] * 2), "44 call" + " check" * 4 + " 66")
    briefings = knowing(0, MAY_BET, Verb.RAISE), PLAIN, knowing(0, MAY_BET, Verb.STAY)
    bully, stranger, rock = (share(river, Action.FOLD, each) for each in briefings)
    assert bully + 0.05 < stranger <= rock + 0.05


def test_it_bluffs_someone_who_always_folds_and_not_someone_who_never_does():
    river = after(blinds_10_20([2000] * 2), "44 call" + " check" * 5)
    nothing = hole_number(read_cards("6s 5d"))
    bluffs = [
        chances(river, Action.RAISE, knowing(0, FACES_A_BET, verb))[nothing]
        for verb in (Verb.FOLD, Verb.STAY)
    ]
    assert bluffs[0] > 0.9
    assert bluffs[1] < 0.3


def test_many_small_bets_dont_make_it_pay_off_a_huge_one():
    river = after(blinds_10_20([2000] * 2), "44 call" + " check" * 4 + " 1956")
    assert share(river, Action.FOLD, knowing(0, MAY_BET, Verb.RAISE)) > 0.9


def test_a_habit_takes_evidence_and_is_never_trusted_in_full():
    def after_moves(*verbs):
        return dict(habits_from(Noticed(0, MAY_BET, verb) for verb in verbs))

    assert not after_moves(*[Verb.STAY, Verb.STAY, Verb.RAISE] * 20)
    few, many = (after_moves(*[Verb.RAISE] * count)[MAY_BET].trust for count in (2, 500))
    assert few < 0.4 < many == MOST_TRUST < 1
    assert all(sum(shares) == pytest.approx(1) for shares in USUAL.values())


def test_in_a_crowded_pot_a_habit_widens_the_range_that_it_expects():
    hand = after(blinds_10_20([2000] * 3), "call call check 40")
    always_bets = knowing(0, Situation(False, True, 0), Verb.RAISE, seats=3)
    ranges = (read_ranges(on_turn(hand, each), [0], Random(0))[0] for each in (PLAIN, always_bets))
    usual, wide = (np.average(each.standings, weights=each.weights) for each in ranges)
    assert wide < usual - 0.05


def test_in_a_crowded_pot_it_does_its_share_of_the_calling():
    line, folds = "call call check" + " check" * 6 + " 45", []
    for seed in range(30):
        own = write_cards(Random(seed).sample(without(DECK, read_cards(f"{BOARD} 2s 3h 2d 4h")), 2))
        hand = after(blinds_10_20([2000] * 3, f"2s 3h / {own} / 2d 4h"), line)
        folds.append(expert(on_turn(hand), Random(seed)).action is Action.FOLD)
    assert np.mean(folds) ** 2 < 45 / (45 + 60) + 0.1


def test_it_knows_that_no_rival_holds_its_discards():
    hand = dealt([500] * 2, "As Ah Kd Qc 3s / 2s 2h 5d 7h Jh", "", variant="draw")
    gone = read_cards("3s Qc Kd")
    hand = move(move(after(hand, "call check"), Swap(gone)), Swap(read_cards("5d 7h Jh")))
    assert [RULES.view(hand, seat).discarded for seat in (0, None)] == [gone, ()]
    rival = read_ranges(on_turn(hand), [1], Random(0))[1]
    assert not any(cards & pack(gone) & CARD_BITS for cards in rival.hands)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_its_moves_are_legal_whatever_the_stacks_and_whatever_it_is_told(variant):
    for seed in range(SEEDS):
        rng = Random(seed)
        stacks = [rng.choice([4, 12, 25, 90, 400, 3000]) for _ in range(rng.choice([2, 2, 3, 5]))]
        ante, seats = rng.choice([0, 5]), range(len(stacks))
        facts = dealer.single_hand(PokerOptions(variant.key), stacks, 0, (5, 10), ante, rng)
        moves = [Noticed(n, each, rng.choice(list(Verb))) for n in seats for each in USUAL]
        moves = [each for each in moves if each.verb or each.situation.pressure] * rng.choice(
            [0, 50]
        )
        first = RULES.after(table(stacks, variant=variant.key), facts)
        for hand in islice([first, *states(first, wild, rng)], 12):
            for seat in RULES.waiting(hand):
                briefing = Briefing.recalling(moves, seat, len(stacks), seed % 2)
                assert RULES.play(hand, seat, expert(on_turn(hand, briefing), rng))
