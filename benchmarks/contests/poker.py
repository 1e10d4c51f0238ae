"""The expert poker bot on duplicate deals at 100 big blinds, in big blinds won per 100 hands."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from contests import Estimate, play_all, poker_release
from contests.poker_deals import Bot, Memory, Outcome, PlayHand, Table, play_hand, play_sitting
from contests.poker_duels import EXPERT, Duel
from contests.poker_kept_apart import KEPT_APART
from contests.poker_lbr import from_the_start, from_the_turn
from contests.poker_opponents import always_all_in, always_call, bully, tight
from contests.poker_push_or_fold import exploitability
from games.poker.bots import medium
from games.poker.facts import Move
from games.poker.rules import RULES
from games.poker.variants import VARIANTS

GAMES = 800
SITTING = 40
"""The deals for which the expert keeps its memory. Each sitting is one sample."""
SIMPLE: dict[str, Bot] = {
    "always_call": always_call,
    "always_all_in": always_all_in,
    "tight": tight,
    "medium": medium,
}
OPPONENTS: dict[str, Bot] = {
    "release": poker_release.expert,
    "bully": bully,
    **KEPT_APART,
    **SIMPLE,
}
OTHER_TABLES = {
    **{f"medium_{key}": Table(medium, key) for key in VARIANTS if key != "holdem"},
    "medium_six_seats": Table(medium, seats=6),
}
DEALS = {
    **dict.fromkeys(("bully", "always_call", "always_all_in"), 0.25),
    **dict.fromkeys(("release", "trapper", "calculator"), 1.5),
    "floater": 0.5,
    "moody": 2.5,
}
"""Deals for each of `--games`, where that isn't one. A narrow margin takes more deals to
measure."""

Challenger = Callable[[Duel, Random], Move]
Figures = dict[str, float]


def run(games: int, seed: int, jobs: int) -> dict[str, Any]:
    results: dict[str, Any] = {}
    for name, bot in OPPONENTS.items():
        results[name] = heads_up(name, bot, round(games * DEALS.get(name, 1)), seed, jobs)
    for name, table in OTHER_TABLES.items():
        play = partial(play_hand, table)
        results[name] = contest(name, play, games // table.seats, seed, jobs, table.seats)
    return {
        "worst_bb_per_100": min(results[name]["bb_per_100"] for name in SIMPLE),
        **results,
        **best_response("lbr_before", _against_the_release, games, seed, jobs, sitting=1),
        **best_response("lbr_bb_per_100", _against_the_expert, games // 4, seed, jobs),
        **best_response("lbr_without_memory", _against_a_stranger, games // 4, seed, jobs, 1),
        "push_or_fold_bb_per_100": round(exploitability(games, seed), 3),
    }


def heads_up(name: str, bot: Bot, deals: int, seed: int, jobs: int) -> Figures:
    return contest(name, partial(_against_the_expert, partial(_playing, bot)), deals, seed, jobs)


def best_response(
    name: str,
    duel: Callable[..., Outcome],
    deals: int,
    seed: int,
    jobs: int,
    sitting: int = SITTING,
) -> Figures:
    """What the better of the two kinds of response wins."""
    found = [
        contest(f"{name}, {kind.__name__}", partial(duel, kind), deals, seed, jobs, sitting=sitting)
        for kind in (from_the_start, from_the_turn)
    ]
    worst = min(found, key=lambda figures: figures["bb_per_100"])
    return {name: -worst["bb_per_100"], f"{name}_error": worst["error"]}


def contest(
    name: str,
    play: PlayHand,
    deals: int,
    seed: int,
    jobs: int,
    seats: int = 2,
    sitting: int = SITTING,
) -> Figures:
    length = max(1, min(sitting, deals // 10))
    firsts = range(seed, seed + max(4, deals // length) * length, length)
    sittings = [range(first, first + length) for first in firsts]
    outcomes = play_all(partial(play_sitting, play, seats), sittings, name, jobs)
    result = Estimate.of([each.bb_per_100 for each in outcomes])
    with_luck = Estimate.of([each.with_luck for each in outcomes])
    move_ms = 1000 * sum(each.seconds for each in outcomes) / sum(e.decisions for e in outcomes)
    print(
        f"{name}: the expert wins {result} big blinds per 100 hands ({with_luck} with the luck "
        f"left in), {len(sittings) * length:,} deals, {move_ms:.1f} ms a decision",
        flush=True,
    )
    return {
        "bb_per_100": round(result.mean, 1),
        "error": round(result.error, 1),
        "deals": len(sittings) * length,
        "move_ms": round(move_ms, 1),
    }


def _playing(bot: Bot, duel: Duel, rng: Random) -> Move:
    return bot(RULES.view(duel.hand, 1 - duel.seat), rng)


def _against_the_expert(
    who: Challenger, seed: int, number: int, seat: int, memory: Memory
) -> Outcome:
    return Duel(EXPERT, seed, number, seat, memory).play(who)


def _against_a_stranger(who: Challenger, seed: int, number: int, seat: int, _: Memory) -> Outcome:
    return Duel(EXPERT, seed, number, seat, None).play(who)


def _against_the_release(who: Challenger, seed: int, number: int, seat: int, _: Memory) -> Outcome:
    return Duel(poker_release.RELEASED, seed, number, seat, None).play(who)
