"""Moves come at random moments, first at a few tables and then at `--tables` of them."""

from argparse import Namespace
from typing import Any

from runs import FEW_TABLES, PACE, on_sqlite


def run(given: Namespace) -> dict[str, Any]:
    few, many = (
        on_sqlite(tables).run(3 * given.seconds, PACE).show(f"Cardsite, {tables} tables, paced")
        for tables in (FEW_TABLES, given.tables)
    )
    return {
        "p99_ms": round(many.p99_ms, 1),
        "rss_mb": round(many.rss_mb),
        "cpu_growth": round(many.cpu_ms / few.cpu_ms, 2),
        "lost": few.lost + many.lost,
    }
