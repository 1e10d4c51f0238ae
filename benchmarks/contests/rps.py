"""The expert and Greenberg, each against the 43 bots of the RoShamBo competitions.

`rps_short` adds the matches of best of three.
"""

from collections.abc import Callable
from ctypes import CDLL
from math import hypot
from random import Random
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

import pyspiel

from contests import Estimate, play_all, rps_short
from games.rps.expert.reader import Reader
from games.rps.state import Sign

GAMES = 12
THROWS = 1000
FALSE_ALARMS = 0.05
"""How often a player that is level with every bot may be said to lose to one of them."""

SIGNS = tuple(Sign)
EXPERT = "expert"
GREENBERG = "greenberg"


class Match(NamedTuple):
    player: str
    opponent: str
    seed: int


def expert_step(rng: Random) -> Callable[[Any], int]:
    reader = Reader()

    def step(state: Any) -> int:
        if last := state.history()[-2:]:
            reader.see(SIGNS[last[0]], SIGNS[last[1]])
        return SIGNS.index(reader.choose(rng))

    return step


def play(match: Match) -> float:
    """The player's wins minus its losses."""
    rng = Random(f"{match.opponent} {match.seed}")
    CDLL(None).srandom(rng.getrandbits(31))  # The bots draw from the C library's generator.
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")
    opponent = pyspiel.make_roshambo_bot(1, match.opponent, THROWS).step
    if match.player == EXPERT:
        player = expert_step(rng)
    else:
        player = pyspiel.make_roshambo_bot(0, match.player, THROWS).step
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_actions([player(state), opponent(state)])
    return float(state.returns()[0])


def against_each(player: str, games: int, seed: int, jobs: int) -> dict[str, Estimate]:
    names = sorted(pyspiel.roshambo_bot_names())
    matches = [Match(player, name, seed + number) for name in names for number in range(games)]
    results = play_all(play, matches, player, jobs)
    return {
        name: Estimate.of(results[place * games : (place + 1) * games])
        for place, name in enumerate(names)
    }


def overall(results: dict[str, Estimate]) -> Estimate:
    """The mean over all the bots.

    They are a fixed set, so the only error is within each pairing.
    """
    means, errors = zip(*results.values(), strict=True)
    return Estimate(fmean(means), hypot(*errors) / len(errors))


def run(games: int, seed: int, jobs: int) -> dict[str, Any]:
    expert, greenberg = (against_each(player, games, seed, jobs) for player in (EXPERT, GREENBERG))
    print(f"Wins less losses in {THROWS:,} throws, over {games} matches against each bot")
    print(f"{'':16}{'Expert':>18}{'Greenberg':>18}")
    for name in expert:
        print(f"{name:16}{expert[name]!s:>18}{greenberg[name]!s:>18}")
    ours, theirs = overall(expert), overall(greenberg)
    lead = Estimate(ours.mean - theirs.mean, hypot(ours.error, theirs.error))
    print(f"{'All':16}{ours!s:>18}{theirs!s:>18}")
    print(f"The expert's lead over Greenberg: {lead}")

    # A one-sided z-test against each bot, with Bonferroni's correction for their number.
    limit = -NormalDist().inv_cdf(FALSE_ALARMS / len(expert))
    lost_to = [name for name, result in expert.items() if result.mean < -limit * result.error]
    worst = min(expert, key=lambda name: expert[name].mean)
    print(f"Its worst result: {expert[worst]} against {worst}")
    print(f"It lost by more than {limit:.2f} standard errors to: {', '.join(lost_to) or 'none'}")
    return {
        "games": games,
        "seed": seed,
        "return": round(ours.mean, 2),
        "return_error": round(ours.error, 2),
        "greenberg_return": round(theirs.mean, 2),
        "greenberg_return_error": round(theirs.error, 2),
        "worst_opponent": worst,
        "worst_return": round(expert[worst].mean, 2),
        "worst_return_error": round(expert[worst].error, 2),
        "lost_to": lost_to,
        **rps_short.run(games, seed, jobs),
    }
