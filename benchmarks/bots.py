#!/usr/bin/env python3
"""How strong the expert bots are. It needs the `bench` extra. The last line is JSON."""

import json
from argparse import ArgumentParser
from importlib import import_module

GAMES = ("hearts", "poker", "rps")

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, help="against each opponent")
    parser.add_argument("--seed", type=int, default=1_000_000, help="tuning used lower ones")
    parser.add_argument("--jobs", type=int, default=1, help="processes to play in")
    given = parser.parse_args()
    contest = import_module(f"contests.{given.game}")
    games = contest.GAMES if given.games is None else given.games
    if games < 4 or given.jobs < 1:
        parser.error("A standard error takes at least 4 games, and --jobs is at least 1.")
    print(json.dumps(contest.run(games, given.seed, given.jobs)))
