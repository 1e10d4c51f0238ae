"""Moves come at random moments, at 50 tables, at 500, and then at `--tables` of them."""

from argparse import Namespace
from typing import Any

from runs import FEW_TABLES, PACE, on_sqlite


def run(given: Namespace) -> dict[str, Any]:
    """`cpu_growth` is from the first run to the second, and the other figures are of the last."""
    more_tables = min(10 * FEW_TABLES, given.tables)
    runs = {
        tables: on_sqlite(tables).run(3 * given.seconds, PACE).show(f"{tables} tables, paced")
        for tables in sorted({FEW_TABLES, more_tables, given.tables})
    }
    return {
        "p99_ms": round(runs[given.tables].p99_ms, 1),
        "rss_mb": round(runs[given.tables].rss_mb),
        "cpu_growth": round(runs[more_tables].cpu_ms / runs[FEW_TABLES].cpu_ms, 2),
        "lost": sum(each.lost for each in runs.values()),
    }
