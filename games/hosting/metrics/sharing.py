"""A scrape reaches any one of a server's workers, so they keep their counts in shared files."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from django.conf import settings

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""prometheus-client reads it when it is imported."""


@contextmanager
def shared_by_workers() -> Iterator[Callable[[int], None]]:
    """Around the workers' lives. It gives a function that drops a dead one's gauges, by its id."""
    if not settings.CARDSITE_METRICS_TOKEN:
        yield lambda pid: None
        return
    from prometheus_client.multiprocess import mark_process_dead

    with TemporaryDirectory(prefix="cardsite-metrics-") as folder:
        os.environ[FOLDER_VARIABLE] = folder
        yield mark_process_dead
