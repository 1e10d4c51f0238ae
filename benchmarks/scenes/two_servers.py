"""Fifty tables play flat out on PostgreSQL, with one server and then with two."""

from argparse import Namespace
from typing import Any

from postgres import Cluster
from runs import FEW_TABLES, SeatedSite


def run(given: Namespace) -> dict[str, Any]:
    """Each ratio is two servers' moves a second over one's."""
    with Cluster() as cluster:
        site = SeatedSite(FEW_TABLES, cluster)
        one = site.run(given.seconds).show("One server")
        whole = site.run(given.seconds, servers=2).show("Two, each table at one")
        split = site.run(given.seconds, servers=2, split=True).show("Two, each table at both")
    return {
        "two_servers_ratio": round(whole.moves_a_second / one.moves_a_second, 2),
        "two_servers_split_ratio": round(split.moves_a_second / one.moves_a_second, 2),
        "lost": one.lost + whole.lost + split.lost,
    }
