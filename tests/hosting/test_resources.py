"""Open files, database connections and processes."""

import asyncio
import json
import os
import resource
from collections import Counter

import psutil
import pytest
from django.db import connection
from pebble.pool.base_pool import PoolStatus

from cardsite import admission
from cardsite.admission import queued, request_thread
from games.management.commands import serve
from games.tables import overload
from games.workers import Workers
from tests.server import benchmark, wait_until


def test_open_files_stay_flat_under_mixed_requests_and_hang_ups():
    done = benchmark("files", "--database", connection.vendor, "--requests=300", "--tables=1")
    assert done.stdout, done.stderr.decode()
    result = json.loads(done.stdout.splitlines()[-1])[connection.vendor]
    assert (result["errors"], result["logged"], done.returncode) == (0, 0, 0), result


def test_a_request_has_ended_before_its_client_is_sent_anything():
    """Django gives back its database connection as a request ends."""
    events, threads = [], set()

    async def page(scope, receive, send):
        await send("headers")
        await send("body")
        threads.add(request_thread.get())
        events.append("ended")

    async def client(message):
        events.append(message)

    async def ask_twice(site):
        for _ in range(2):
            await site({}, None, client)

    asyncio.run(ask_twice(queued(page)))
    assert events == ["ended", "headers", "body"] * 2
    assert len(threads) == 1


@pytest.mark.parametrize(("accepted", "wanted"), [(24_576, 10_240), (256, 256)])
def test_a_system_that_refuses_unlimited_files_is_asked_for_fewer(monkeypatch, accepted, wanted):
    limits = [256, resource.RLIM_INFINITY]

    def set_as_macos_does(kind, asked):
        if asked[0] == resource.RLIM_INFINITY or asked[0] > accepted:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = asked

    monkeypatch.setattr(resource, "getrlimit", lambda kind: limits)
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    serve._allow_many_sockets()
    assert limits == [wanted, resource.RLIM_INFINITY]


def test_a_broken_pools_processes_are_stopped_before_the_next_is_made():
    workers = Workers(1, niceness=0)
    try:
        first = workers.run(os.getpid, seconds=60)
        workers._pool._context.status = PoolStatus.ERROR
        assert workers.run(os.getpid, seconds=60) != first
        assert not psutil.pid_exists(first)
    finally:
        workers.stop()


def test_a_workers_start_is_not_counted_against_its_first_caller(monkeypatch):
    monkeypatch.setattr("games.workers.TIME_TO_START", 60)
    monkeypatch.setattr("games.workers.TIME_TO_FINISH", 60)
    workers = Workers(1, niceness=0)
    try:
        assert workers.run(abs, -1, seconds=0.001) == 1
    finally:
        workers.stop()


def test_a_caller_who_gives_up_leaves_the_worker_alive_and_its_work_undone(monkeypatch, tmp_path):
    monkeypatch.setattr("games.workers.TIME_TO_FINISH", 60)
    workers, trace, pipe = Workers(1, niceness=0), tmp_path / "trace", tmp_path / "pipe"
    os.mkfifo(pipe)
    try:
        first = workers.run(os.getpid, seconds=60)
        wait_until(lambda: workers._is_warm)  # Or the next caller would wait for a start.
        workers._pool.schedule(pipe.read_bytes)  # The worker is busy until the pipe is written.
        with pytest.raises(TimeoutError):
            workers.run(trace.touch, seconds=0.01)
        pipe.write_bytes(b"")
        assert workers.run(os.getpid, seconds=60) == first
        assert not trace.exists()
    finally:
        workers.stop()


@pytest.mark.parametrize(
    ("strain", "turn", "together"), [(0, 60, {"GET": 4}), (1, 60, {"GET": 2}), (1, 0, {"GET": 4})]
)
def test_reads_take_turns_while_moves_are_waiting(monkeypatch, strain, turn, together):
    """Records and downloads take theirs apart. Nothing waits for one that has had a long turn."""
    monkeypatch.setattr(admission, "LONGEST_TURN", turn)
    monkeypatch.setattr(overload.Load, "is_strained", strain)
    inside = Counter()

    async def page(scope, receive, send):
        inside[scope["method"]] += 1
        await asyncio.Event().wait()

    async def crowd(site):
        asked = [("GET", path) for path in ("/", "/history/", "/history.csv", "/api/v1/matches/a/")]
        asked += [("POST", f"/api/v1/matches/{match}/moves/") for match in "ab"]
        tasks = [asyncio.create_task(site({"method": m, "path": p}, None, None)) for m, p in asked]
        for _ in range(20):
            await asyncio.sleep(0)
        assert not any(task.done() for task in tasks)

    asyncio.run(crowd(admission.in_lanes(page)))
    assert inside == {**together, "POST": 2}
