"""Declaring a task, and asking for it to be run.

    @task()
    def send_welcome(player_id: int) -> None: ...

    send_welcome.enqueue(player_id=player.pk)

`enqueue` writes a `Job` row in the caller's transaction, so the job exists if and only if the
change that asked for it was committed. A job runs at least once, and so must be harmless to repeat.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from games import pipeline
from games.models import Job
from games.transactions import writing

# Unlike the ORM's, this needs no answer, so it is sent along with the other writes of a change.
_INSERT = """
    INSERT INTO games_job (name, arguments, created_at, run_at, is_periodic, attempts, error)
    VALUES (%s, %s, %s, %s, FALSE, 0, '')
"""

job_added = Signal()
"""Sent on this server once a new job is committed. Other servers find it within a second."""


@dataclass(frozen=True)
class Task:
    name: str
    """Its dotted path. Stored jobs name it, so a task that moves needs a line in `moved.py`."""
    function: Callable[..., None]
    atomic: bool = False
    """If true, it runs in the same transaction that removes its job, so its writes happen exactly
    once.

    On SQLite every move waits for that transaction. Use it only for quick work in the database.
    """
    every: timedelta | None = None
    """A periodic task runs when a site first starts, and then this long after each run."""
    delay: timedelta = timedelta(0)
    """How long after `enqueue` it runs."""

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        self.function(*args, **kwargs)

    def enqueue(self, **arguments: object) -> None:
        """The arguments are stored as JSON and shown to admins, so they mustn't hold a secret."""
        self.enqueue_at(timezone.now() + self.delay, **arguments)

    def enqueue_once(self, **arguments: object) -> None:
        """Queue the job, unless an identical one is already waiting, is running, or has failed."""
        if not Job.objects.filter(name=self.name, arguments=arguments).exists():
            self.enqueue(**arguments)

    def enqueue_at(self, run_at: datetime, /, **arguments: object) -> None:
        times = map(connection.ops.adapt_datetimefield_value, (timezone.now(), run_at))
        with writing():
            pipeline.write(_INSERT, [self.name, json.dumps(arguments), *times])
            transaction.on_commit(partial(job_added.send_robust, None))


PERIODIC: dict[str, Task] = {}


def task(
    *, atomic: bool = False, every: timedelta | None = None, delay: timedelta = timedelta(0)
) -> Callable[[Callable[..., None]], Task]:
    """Declare a task. A periodic task's module must be imported by its app's `ready`."""

    def declare(function: Callable[..., None]) -> Task:
        name = f"{function.__module__}.{function.__name__}"
        declared = Task(name, function, atomic, every, delay)
        if every:
            PERIODIC[declared.name] = declared
        return declared

    return declare


def schedule_periodic_tasks() -> None:
    """Create the row of each periodic task that has none. Several servers may do this at once."""
    jobs = [Job(name=name, is_periodic=True, run_at=timezone.now()) for name in PERIODIC]
    with writing():
        Job.objects.bulk_create(jobs, ignore_conflicts=True)
