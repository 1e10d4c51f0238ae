"""Two against two on duplicate deals: each deal is played twice, with the sides changing seats."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time
from typing import NamedTuple, cast

from contests import Estimate, play_all
from contests.hearts_ismcts import SIMULATIONS, Mirror
from contests.released import expert_package
from games.engine.effort import EFFORTS, with_effort
from games.engine.rules import Level
from games.hearts.options import HOUSE_RULES, HeartsOptions
from games.hearts.rules import RULES
from games.hearts.state import SEATS, Deal, Move, Passing
from games.hearts.view import View

GAMES = 400
ISMCTS, RELEASED, HURRIED = "ismcts", "released", "hurried"
SEATINGS = [{0, 2}, {0, 1}, {0, 3}]


class Pairing(NamedTuple):
    ours: str
    theirs: str
    rules: str = "standard"
    """A rule set, or a house rule."""

    @property
    def options(self) -> HeartsOptions:
        given = {self.rules: True} if self.rules in HOUSE_RULES else {"rules": self.rules}
        return HeartsOptions.read(given)


LADDER = [
    *(Pairing(Level.EXPERT, Level.MEDIUM, rules) for rules in ("standard", "simple", *HOUSE_RULES)),
    Pairing(HURRIED, Level.MEDIUM),
    *(Pairing(Level.MEDIUM, Level.EASY, rules) for rules in ("standard", "simple")),
]


class Result(NamedTuple):
    margin: float
    """How many fewer points each of our players took than each of theirs."""
    seconds: list[float]
    """The CPU time of each of our moves, leaving out forced cards, which would flatter it."""


def run(games: int, seed: int, jobs: int) -> dict[str, object]:
    seeds = range(seed, seed + games // 2)
    margin, seconds = contest(Pairing(Level.EXPERT, ISMCTS), seeds, jobs)
    move_ms = 1000 * sum(seconds) / len(seconds)
    print(f"ISMCTS ran {SIMULATIONS:,} simulations a move, in {2 * len(seeds)} games.")
    print(f"The expert took {move_ms:.1f} ms of CPU a move, and {1000 * max(seconds):.0f} at most.")
    over_release, _ = contest(Pairing(Level.EXPERT, RELEASED), seeds, jobs)
    ladder, fewer = {}, seeds[: max(len(seeds) // 3, 2)]
    print(f"The ladder, in {2 * len(fewer)} games a rung:")
    for pairing in LADDER:
        rung, _ = contest(pairing, fewer, jobs)
        ladder[f"{pairing.rules}_{pairing.ours}_v_{pairing.theirs}"] = _figures(rung)
    return {
        "games": 2 * len(seeds),
        **_figures(margin),
        "move_ms": round(move_ms, 1),
        "over_release": _figures(over_release),
        "ladder": ladder,
    }


def contest(pairing: Pairing, seeds: range, jobs: int) -> tuple[Estimate, list[float]]:
    label = f"{pairing.ours} v {pairing.theirs}, {pairing.rules}"
    results = play_all(partial(play_both_ways, pairing), seeds, label, jobs)
    margin = Estimate.of([result.margin for result in results])
    print(f"{label}: {margin} points a deal better", flush=True)
    return margin, [each for result in results for each in result.seconds]


def play_both_ways(pairing: Pairing, seed: int) -> Result:
    """The two games of a deal share its luck, so together they are one sample."""
    before = replace(RULES.start(pairing.options, SEATS), number=seed % len(Passing))
    deal = RULES.after(before, RULES.deal(before, Random(seed)))
    side = SEATINGS[seed % len(SEATINGS)]
    first = play(pairing, deal, side, seed)
    second = play(pairing, deal, set(range(SEATS)) - side, seed)
    return Result((first.margin + second.margin) / 2, first.seconds + second.seconds)


def play(pairing: Pairing, deal: Deal, side: set[int], seed: int) -> Result:
    rng, seconds = Random(f"bots {seed}"), []
    mirror = Mirror(deal, seed) if pairing.theirs == ISMCTS else None
    ours = _bot(pairing.ours)
    theirs = mirror.ismcts if mirror else _bot(pairing.theirs)
    while waiting := RULES.waiting(deal):
        seat = waiting[0]
        view, started = RULES.view(deal, seat), process_time()
        move = (ours if seat in side else theirs)(view, rng)
        if seat in side and len(view.legal) > 1:
            seconds.append(process_time() - started)
        if mirror:
            mirror.follow(view, move)
        deal = RULES.after(deal, RULES.play(deal, seat, move))
    if mirror:
        mirror.check_score(deal)
    taken = sum(deal.points[seat] for seat in side)
    return Result((sum(deal.points) - 2 * taken) / len(side), seconds)


def _bot(name: str) -> Callable[[View, Random], Move]:
    if name == RELEASED:
        return cast(Callable[[View, Random], Move], expert_package("hearts").expert)
    if name == HURRIED:
        return with_effort(RULES.bots[Level.EXPERT], min(EFFORTS))
    return RULES.bots[Level(name)]


def _figures(margin: Estimate) -> dict[str, float]:
    return {"margin": round(margin.mean, 2), "margin_error": round(margin.error, 2)}
