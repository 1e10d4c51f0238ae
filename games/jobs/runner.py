"""Claiming a job, running it, and recording how it went. Any server may run any job.

A claim is a lease. The server that holds it renews it while the job runs, so the job of a server
that has died soon comes due again.
"""

import logging
from collections.abc import Callable, Collection
from contextlib import nullcontext
from datetime import datetime, timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from games.jobs.outbox import PERIODIC, Task
from games.models import Job
from games.prepared import prepared
from games.transactions import writing

LEASE = timedelta(seconds=15)
MOST_ATTEMPTS = 8
FIRST_BACK_OFF = timedelta(seconds=5)
"""Each wait is three times the last, so the attempts span an hour and a half."""
LONGEST_ERROR = 500

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """Servers have stopped repeatedly in the middle of this job, so it may be what is crashing
    them.
    """


def claim_next(skip: Collection[str] = ()) -> Job | None:
    """The job that has been due longest, unless its name is in `skip`."""
    now = timezone.now()
    while job := next(iter(_longest_due(now, *skip)), None):
        unclaimed = _while_claimed(job, run_at=job.run_at)
        job.claim, job.attempts, job.run_at = uuid4(), job.attempts + 1, timezone.now() + LEASE
        with writing():
            if unclaimed.update(claim=job.claim, attempts=job.attempts, run_at=job.run_at):
                return job
    return None


def renew(jobs: Collection[Job]) -> None:
    with writing():
        for job in jobs:
            _while_claimed(job).update(run_at=timezone.now() + LEASE)


def run(job: Job, is_left_behind: Callable[[], bool] = lambda: False) -> None:
    """Run a claimed job. If it raises, that is logged and the job is tried again later.

    When a server stops, its running jobs may raise because their resources are gone. If
    `is_left_behind` says so, that isn't counted as a failure, and the job comes due again when its
    lease expires.
    """
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise Interrupted
        task = _task_of(job)
        with writing() if task.atomic else nullcontext():
            task.function(**job.arguments)
            if not _record_success(job, task) and task.atomic:
                transaction.set_rollback(True)  # Another server has taken the job over.
    except Exception as error:
        if is_left_behind():
            return
        logger.exception("Job %s failed at attempt %d of %d.", job, job.attempts, MOST_ATTEMPTS)
        _record_failure(job, error)


def run_due_jobs() -> None:
    """Run every due job in this thread. This is for scripts and tests, which have no server."""
    while job := claim_next():
        run(job)


def retry(jobs: QuerySet[Job]) -> int:
    """Give jobs that have failed a new set of attempts, from now. Returns how many there were."""
    with writing():
        waiting = jobs.filter(claim=None).exclude(error="")
        return waiting.update(run_at=timezone.now(), attempts=0, failed_at=None)


def _task_of(job: Job) -> Task:
    task = import_string(job.name)
    if not isinstance(task, Task):
        raise TypeError(f"{job.name} is not a task.")
    return task


@prepared
def _longest_due(now: datetime, *skip: str) -> QuerySet[Job]:
    return Job.objects.filter(run_at__lte=now).exclude(name__in=skip).order_by("run_at", "pk")[:1]


def _while_claimed(job: Job, **also: object) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, claim=job.claim, **also)


def _record_success(job: Job, task: Task) -> bool:
    with writing():
        if not (job.is_periodic and task.every):
            deleted, _ = _while_claimed(job).delete()
            return bool(deleted)
        run_at = timezone.now() + task.every
        fresh = {"claim": None, "attempts": 0, "error": "", "failed_at": None}
        return bool(_while_claimed(job).update(run_at=run_at, **fresh))


def _record_failure(job: Job, error: Exception) -> None:
    now = timezone.now()
    changes: dict[str, object] = {"claim": None, "error": _describe(error)}
    if job.attempts < MOST_ATTEMPTS:
        changes["run_at"] = now + FIRST_BACK_OFF * 3 ** (job.attempts - 1)
    elif job.is_periodic and (task := PERIODIC.get(job.name)) and task.every:
        changes |= {"failed_at": now, "run_at": now + task.every, "attempts": 0}
    else:
        changes |= {"failed_at": now, "run_at": None}
    with writing():
        _while_claimed(job).update(**changes)


def _describe(error: Exception) -> str:
    """Describe an error for admins, who may also be playing.

    An error's text might name a card, so it is included only for network and disk errors.
    """
    if not isinstance(error, OSError):
        return type(error).__name__
    return repr(error)[:LONGEST_ERROR]
