#!/usr/bin/env python3
"""Kills servers, or their database, while tables and rooms play, and then looks for any damage.

The last line is JSON. The exit status is 1 if any of `FAULTS` was found.
"""

import asyncio
import json
import os
import signal
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from crowd import Crowd
from evenings import Regulars
from postgres import Cluster, new_database
from servers import ROOT, Server
from tqdm import trange

SCENES = ("sqlite", "two-servers", "database")
LONGEST_FINISH = 600
"""Seconds that the matches get to finish, once the killing has stopped."""
PATIENCE = 120
"""Seconds within which play must resume after a kill."""
FAULTS = (
    *("lost", "twice", "unfinished", "mismatches", "jobs_lost", "jobs_twice"),
    *("purchases_lost", "purchases_twice", "seatings_lost", "unbalanced"),
)
WITH_JOBS = {
    "DJANGO_SETTINGS_MODULE": "effects.settings",
    "PYTHONPATH": os.pathsep.join(map(str, [ROOT, ROOT / "benchmarks"])),
}


async def storm(
    crowd: Crowd,
    seated: list[list[str]],
    groups: Sequence[Regulars],
    strike: Callable[[], None],
    kills: int,
) -> None:
    """Raises if play doesn't resume after a kill, or if a program gets a wrong answer."""
    threads = len(seated) + len(groups) + 1  # So that no kill waits for a request to end.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(threads))
    async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as playing:
        for a, b in zip(seated[::2], seated[1::2], strict=True):
            playing.create_task(crowd.keep_table(a[0], [a[1], b[1]]))
        for group in groups:
            playing.create_task(group.keep_playing())
        for _ in trange(kills, leave=False, disable=None):
            await see_play(crowd, groups, lambda group: group.moves + len(group.hands))
            await asyncio.sleep(crowd.rng.uniform(0, 1))
            await asyncio.to_thread(strike)
        await see_play(crowd, groups, lambda group: len(group.hands))
        crowd.goes_on = False
        limit.reschedule(asyncio.get_running_loop().time() + LONGEST_FINISH)


async def see_play(
    crowd: Crowd, groups: Sequence[Regulars], progress: Callable[[Regulars], int]
) -> None:
    """Wait until every room has made progress, and a move has just been acknowledged."""
    before, stuck = {group: progress(group) for group in groups}, list(groups)
    try:
        async with asyncio.timeout(PATIENCE):
            while stuck := [group for group in stuck if progress(group) == before[group]]:
                await asyncio.sleep(0.02)
            moves = len(crowd.accepted)
            while len(crowd.accepted) == moves:
                await asyncio.sleep(0.02)
    except TimeoutError as error:
        error.add_note(f"Play has stopped. Stuck rooms: {[group.room for group in stuck]}")
        raise


def run(scene: str, tables: int, rooms: int, kills: int) -> dict[str, int]:
    with ExitStack() as stack:
        folder, env = Path(stack.enter_context(tempfile.TemporaryDirectory())), dict(WITH_JOBS)
        if scene != "sqlite":
            cluster = stack.enter_context(Cluster())
            env |= {"DATABASE_URL": new_database(cluster.url), "CARDSITE_SECRET_KEY": "crash" * 10}
        servers = [Server(folder, **env) for _ in range(1 if scene == "sqlite" else 2)]
        seated, crowd = servers[0].ask("seat_every_game", tables), Crowd(servers)
        accounts = enumerate(servers[0].ask("make_regulars", rooms))
        groups = [Regulars(crowd, tokens, number) for number, tokens in accounts]
        for server in servers:
            stack.enter_context(server)

        def strike() -> None:
            if scene == "database":
                cluster.crash()
                cluster.start()
            else:
                victim = crowd.rng.choice(servers)
                victim.stop(signal.SIGKILL)
                victim.start()

        asyncio.run(storm(crowd, seated, groups, strike, kills))
        jobs: dict[str, int] = servers[0].ask("count_jobs", LONGEST_FINISH)
        found = servers[0].ask("read_everything")
    stored, bought = found["moves"], Counter(found["purchases"])
    asked = Counter(purchase for group in groups for purchase in group.purchases)
    for mismatch in found["mismatches"]:
        print(mismatch)
    return {
        "kills": kills,
        "matches": len(found["statuses"]),
        "acknowledged": len(crowd.accepted),
        "sent_again": crowd.resent,
        "lost": sum(stored.get(key) != crowd.sent[key] for key in crowd.accepted),
        "twice": len(crowd.accepted) - len(set(crowd.accepted)) + len(stored.keys() - crowd.sent),
        "unfinished": sum(status != "finished" for status in found["statuses"]),
        "mismatches": len(found["mismatches"]),
        **jobs,
        "rooms": len({room for group in groups for room in group.hands.values()}),
        "hands": sum(len(group.hands) for group in groups),
        "room_moves": sum(group.moves for group in groups),
        "purchases": asked.total(),
        "purchases_lost": (asked - bought).total(),
        "purchases_twice": (bought - asked).total(),
        "seatings": sum(group.seatings for group in groups),
        "seatings_lost": sum(group.seatings_lost for group in groups),
        "unbalanced": sum(len(group.unbalanced) for group in groups),
    }


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scene", choices=SCENES, action="append", help="by default, all three")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--rooms", type=int, default=4, help="cash and tournament by turns")
    parser.add_argument("--kills", type=int, default=50)
    given = parser.parse_args()
    results = {}
    for scene in given.scene or SCENES:
        results[scene] = run(scene, given.tables, given.rooms, given.kills)
        print(scene, results[scene], flush=True)
    totals = {name: sum(each[name] for each in results.values()) for name in FAULTS}
    print(json.dumps(totals | results))
    sys.exit(any(totals.values()))
