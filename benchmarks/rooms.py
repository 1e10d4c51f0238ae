#!/usr/bin/env python3
"""What a move costs late in a long evening of poker, against what it costs early on.

The last line is JSON. The exit status is 1 if `worst_growth` is over the target.
"""

import json
import multiprocessing
import os
import sys
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import django
from postgres import Cluster, new_database
from servers import environment, make_data_folder

DATABASES = ("sqlite", "postgresql")
EARLY_HAND = 10
TARGET = 1.3


class Cost(NamedTuple):
    kind: str
    milliseconds: float
    queries: int


class Site:
    """One room, with a process and a database of its own, so that the two sizes share no cost."""

    def __init__(self, stack: ExitStack, **more: str) -> None:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        make_data_folder(folder)
        env = environment(folder, DJANGO_SETTINGS_MODULE="cardsite.settings", **more)
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _enter, (env,))
        self._process = stack.enter_context(pool)

    def ask(self, job: str, *args: int) -> Any:
        """Run a method of the site's `Sitting`."""
        return self._process.submit(_run, job, *args).result()


def _enter(env: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(env)
    django.setup()


def _run(job: str, *args: int) -> Any:
    from sitting import the_sitting

    return getattr(the_sitting(), job)(*args)


def measure(sites: Sequence[Site], hands: int) -> dict[str, dict[str, Any]]:
    """The sites take turns, so that a slow moment of the machine falls on both."""
    costs: dict[str, list[list[Cost]]] = defaultdict(lambda: [[], []])
    for _ in range(hands):
        kind = ""
        while kind != "last_move":
            for job in ("time_move",) if kind else ("time_page", "time_move"):
                early, late = (Cost(*site.ask(job)) for site in sites)
                kind = early.kind
                assert late.kind == kind, "The two hands went different ways."
                costs[kind][0].append(early)
                costs[kind][1].append(late)
    results = {}
    for kind, pair in costs.items():
        times = [median(cost.milliseconds for cost in each) for each in pair]
        results[kind] = {
            "ms": [round(each, 1) for each in times],
            "growth": round(times[1] / times[0], 2),
            "queries": [median(cost.queries for cost in each) for each in pair],
        }
    return results


def run(database: str, late_hand: int, hands: int) -> dict[str, dict[str, Any]]:
    with ExitStack() as stack:
        url = stack.enter_context(Cluster()).url if database == "postgresql" else ""
        key = "rooms" * 10
        sites = [
            Site(stack, DATABASE_URL=url and new_database(url), CARDSITE_SECRET_KEY=key)
            for _ in range(2)
        ]
        for site, hand in zip(sites, (EARLY_HAND, late_hand), strict=True):
            site.ask("play_until", hand)
        return measure(sites, hands)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append", help="by default, both")
    parser.add_argument("--late-hand", type=int, default=1000)
    parser.add_argument("--hands", type=int, default=30, help="how many are timed in each room")
    given = parser.parse_args()
    found = {}
    for name in given.database or DATABASES:
        found[name] = run(name, given.late_hand, given.hands)
        print(name, found[name], flush=True)
    worst = max(each["growth"] for kinds in found.values() for each in kinds.values())
    print(json.dumps({"worst_growth": worst} | found))
    sys.exit(worst > TARGET)
