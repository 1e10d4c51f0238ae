#!/usr/bin/env python3
"""Processor time of the pages that read many matches, on a small and a large synthetic site.

The last line is JSON: `worst_ms` is the slowest page's median at either size, and `worst_growth`
the greatest ratio of a page's median on the large site to its median on the small one.
"""

import argparse
import gc
import json
import os
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

PLAYERS = 5000
BUSIEST, SECOND, ORDINARY = "Player 0", "Player 1", "Player 500"
DEPTH = timedelta(days=330)
"""A deep page starts so long ago, which is nine tenths of the way down its list."""
BY_NUMBER = {
    "history, deep by number": (ORDINARY, "/history/?player=&page={deep_page}"),
    "API, deep by number": (ORDINARY, "/api/v1/matches/?page={deep_page}"),
}
"""These are among the pages, and are then timed apart as a first visit, which has no landmark."""


def pages() -> dict[str, tuple[str, str]]:
    """By name: who asks, and for what."""
    from games.records.paging import Cursor

    month_ago = (timezone.now() - timedelta(days=30)).date()
    deep, back = (f"cursor={Cursor(9, timezone.now() - DEPTH, skip)}" for skip in (0, -40))
    matches, desk = "/api/v1/matches/", "/admin/games/match/"
    return {
        "history, mine": (BUSIEST, "/history/"),
        "history, mine, deep": (BUSIEST, f"/history/?{deep}"),
        "history, everyone's": (ORDINARY, "/history/?player="),
        "history, page 20": (ORDINARY, "/history/?player=&page=20"),
        "history, deep": (ORDINARY, f"/history/?player=&{deep}"),
        "history, deep and back": (ORDINARY, f"/history/?player=&{back}"),
        "history, by variant": (ORDINARY, "/history/?player=&game=poker&variant=trips"),
        "history, by date": (ORDINARY, f"/history/?player=&until={month_ago}"),
        "history, by date, deep": (ORDINARY, f"/history/?player=&until={month_ago}&{deep}"),
        "history, by result": (SECOND, f"/history/?player={BUSIEST}&result=won"),
        "history, by opponent": (BUSIEST, f"/history/?opponent={ORDINARY}"),
        "history, two busiest": (BUSIEST, f"/history/?opponent={SECOND}"),
        "history, against busiest": (ORDINARY, f"/history/?player=&opponent={BUSIEST}"),
        "leaderboards": (ORDINARY, "/leaderboards/"),
        "leaderboard, rating": (ORDINARY, "/leaderboards/poker/?board=rating"),
        "leaderboard, page 100": (ORDINARY, "/leaderboards/poker/?board=rating&page=100"),
        "leaderboard, wins": (ORDINARY, "/leaderboards/hearts/?board=wins"),
        "leaderboard, month": (ORDINARY, "/leaderboards/rps/?board=wins&period=month"),
        "profile, busiest": (SECOND, f"/players/{BUSIEST}/"),
        "profile, ordinary": (BUSIEST, f"/players/{ORDINARY}/"),
        "home": (BUSIEST, "/"),
        "API, matches": (ORDINARY, matches),
        "API, deep": (ORDINARY, f"{matches}?{deep}"),
        "API, deep and back": (ORDINARY, f"{matches}?{back}"),
        "API, finished": (ORDINARY, f"{matches}?status=finished"),
        "API, finished, deep": (ORDINARY, f"{matches}?status=finished&game=rps&{deep}"),
        "API, by variant": (ORDINARY, f"{matches}?game=poker&variant=trips"),
        "API, by player": (ORDINARY, f"{matches}?player={BUSIEST}"),
        "API, by player, deep": (ORDINARY, f"{matches}?player={BUSIEST}&{deep}"),
        "API, mine in play": (BUSIEST, f"{matches}?player={BUSIEST}&status=playing"),
        "API, rooms, deep": (ORDINARY, f"/api/v1/rooms/history/?{deep}"),
        "API, leaderboard": (ORDINARY, "/api/v1/leaderboards/poker/?board=rating"),
        "API, profile": (SECOND, f"/api/v1/players/{BUSIEST}/"),
        "admin list": ("Root", desk),
        "admin list, deep": ("Root", f"{desk}?{deep}"),
        "admin list, filtered": ("Root", f"{desk}?game=hearts&status__exact=finished"),
        "admin list, by player": ("Root", f"{desk}?q={BUSIEST}"),
        "admin list, nothing fits": ("Root", f"{desk}?source__exact=tournament"),
        "admin rooms": ("Root", "/admin/rooms/room/"),
        "admin overview": ("Root", "/admin/overview/"),
        **BY_NUMBER,
    }


class Site:
    def __init__(self, folder: Path, matches: int, players: int) -> None:
        from synthetic import build

        from games.hosting.overview.weeks import count_weeks
        from games.models import Player

        self.deep_page = matches // 30
        """The sites' pages are far apart in number, so neither finds the other's landmarks."""
        self.file = folder / f"{matches}.sqlite3"
        self.enter()
        call_command("migrate", verbosity=0)
        if not Player.objects.exists():
            print(f"Making {matches:,} synthetic matches ...", file=sys.stderr)
            build(matches, players)
            Player.objects.create_superuser("Root")
        start = time.perf_counter()
        count_weeks()  # As a running site's job would have.
        print(f"Counted the weeks in {time.perf_counter() - start:.2f} s.", file=sys.stderr)
        self.clients = {name: Client(SERVER_NAME="localhost") for name, _ in pages().values()}
        for name, client in self.clients.items():
            client.force_login(Player.objects.get(name=name))

    def enter(self) -> None:
        """Switch to this site, with a new connection, whose cache is empty."""
        connection.close()
        connection.settings_dict["NAME"] = self.file

    def get(self, name: str, path: str) -> int:
        return self.clients[name].get(path.format(deep_page=self.deep_page)).status_code

    def milliseconds(self, name: str, path: str) -> float:
        self.enter()
        start = time.process_time()
        status = self.get(name, path)
        elapsed = time.process_time() - start
        if status != 200:
            sys.exit(f"{path} answered {status}.")
        return 1000 * elapsed

    def queries(self, name: str, path: str) -> int:
        self.enter()
        with CaptureQueriesContext(connection) as queries:
            self.get(name, path)
        return len(queries)


def compare(sites: list[Site], label: str, page: tuple[str, str], repeats: int) -> list[float]:
    """The page's median on each site."""
    counts = [site.queries(*page) for site in sites]
    # The sites take turns, so that a slow moment of the machine affects both.
    runs = [[site.milliseconds(*page) for site in sites] for _ in range(repeats)]
    small, large = map(median, zip(*runs, strict=True))
    figures = f"{small:10.1f}{large:10.1f}{large / small:8.2f}  {counts[0]}, {counts[1]}"
    print(f"{label:28}{figures}", flush=True)
    return [small, large]


def measure(sites: list[Site], repeats: int) -> dict[str, Any]:
    print(f"{'page':28}{'small ms':>10}{'large ms':>10}{'growth':>8}  queries")
    times = [compare(sites, label, page, repeats) for label, page in pages().items()]
    print("With no landmark, these are known to grow:")
    with patch("games.records.landmarks.TRUSTED", timedelta(0)):
        growing = {label: compare(sites, label, page, 3) for label, page in BY_NUMBER.items()}
    return {
        "worst_ms": round(max(map(max, times)), 1),
        "worst_growth": round(max(large / small for small, large in times), 2),
        "growing_ms": {label: list(map(round, each)) for label, each in growing.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs=2, default=[100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=21)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the sites between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            CARDSITE_DATA=scratch, DATABASE_URL="", DJANGO_SETTINGS_MODULE="cardsite.settings"
        )
        django.setup()
        folder = args.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        sites = [Site(folder, matches, PLAYERS) for matches in args.matches]
        gc.freeze()  # As `serve` does.
        print(json.dumps(measure(sites, args.repeats)))
        connection.close()


if __name__ == "__main__":
    main()
