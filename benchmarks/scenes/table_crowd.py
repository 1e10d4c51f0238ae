"""One table plays flat out, with `--watchers` spectators."""

from argparse import Namespace
from typing import Any

from runs import on_sqlite


def run(given: Namespace) -> dict[str, Any]:
    """A move is timed until the last spectator has it."""
    site = on_sqlite(1, spectators=given.watchers)
    crowd = site.run(given.seconds).show(f"One table, {given.watchers} spectators")
    return {
        "table_crowd_p99_ms": round(crowd.p99_ms, 1),
        "table_crowd_cpu_ms": round(crowd.cpu_ms, 1),
        "lost": crowd.lost,
    }
