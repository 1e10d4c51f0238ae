"""Runs several servers on one port, and replaces any that dies or hangs.

Each worker is a whole server, as it would be on another machine. A worker loads this module before
Django is set up, so it imports no models.
"""

import gc
import logging
import multiprocessing
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_int
from multiprocessing.connection import Connection, wait
from typing import Any

import django
from django.core.management import CommandError

SECONDS_TO_STOP = 15
"""A worker that takes longer is killed."""
SECONDS_BETWEEN_STARTS = 2
"""So that a worker which can't start doesn't keep a core busy."""
LONGEST_SILENCE = 60
"""Seconds. A worker is killed if its event loop hasn't run for so long, or hasn't yet started."""
LOOK_SECONDS = 0.2

logger = logging.getLogger(__name__)


class Worker:
    """It stops when its line to the supervisor closes, so it never outlives the supervisor."""

    def __init__(self, listener: socket.socket, count: int) -> None:
        # A fork would inherit the supervisor's connections to the database.
        context = multiprocessing.get_context("spawn")
        self.line, far_end = context.Pipe()
        self._silent_looks = context.RawValue(c_int)
        """The supervisor counts them, and the worker keeps setting the count back to 0. Unlike a
        time, the count stands still while the whole machine is suspended."""
        arguments = listener, far_end, self._silent_looks, count, gc.get_threshold()
        self.process = context.Process(target=_serve, args=arguments)
        self.process.start()
        self.started_at = time.monotonic()
        far_end.close()

    def kill_if_hung(self) -> None:
        """Call it every `LOOK_SECONDS`."""
        self._silent_looks.value += 1
        if self._silent_looks.value * LOOK_SECONDS > LONGEST_SILENCE:
            message = "Worker %s has been silent for %s seconds, and is killed."
            logger.error(message, self.process.pid, LONGEST_SILENCE)
            self._silent_looks.value = 0
            self.process.kill()


class Supervisor:
    def __init__(
        self, listener: socket.socket, count: int, on_death: Callable[[int], None]
    ) -> None:
        """`on_death` is given the process id of each worker that is replaced."""
        self._listener, self._count, self._on_death = listener, count, on_death
        self._workers: list[Worker] = []
        self._is_stopping = False

    def run(self, on_ready: Callable[[], None]) -> None:
        """Until Ctrl-C or SIGTERM. It returns once every worker has stopped."""
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, self._hear_signal)
        try:
            for _ in range(self._count):
                self._workers.append(Worker(self._listener, self._count))
            if all(map(self._await_start, self._workers)):
                on_ready()
            while not self._is_stopping:
                for worker in self._workers:
                    worker.kill_if_hung()
                self._replace_the_dead()
                time.sleep(LOOK_SECONDS)
        finally:
            self._stop()

    def _hear_signal(self, *args: Any) -> None:
        self._is_stopping = True

    def _await_start(self, worker: Worker) -> bool:
        """False if the supervisor is told to stop meanwhile."""
        while not self._is_stopping:
            with suppress(EOFError):
                if not wait([worker.line], LOOK_SECONDS):
                    worker.kill_if_hung()
                    continue
                return bool(worker.line.recv())
            if not self._is_stopping:
                raise CommandError("A worker failed to start, so the others were stopped.")
        return False

    def _replace_the_dead(self) -> None:
        for place, worker in enumerate(self._workers):
            process, age = worker.process, time.monotonic() - worker.started_at
            if process.is_alive() or age < SECONDS_BETWEEN_STARTS or self._is_stopping:
                continue
            assert process.pid
            message = "Worker %s ended with status %s. Another takes its place."
            logger.error(message, process.pid, process.exitcode)
            self._on_death(process.pid)
            self._workers[place] = Worker(self._listener, self._count)
            worker.line.close()
            process.close()

    def _stop(self) -> None:
        self._listener.close()
        for worker in self._workers:
            worker.line.close()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for worker in self._workers:
            worker.process.join(max(0, deadline - time.monotonic()))
            if worker.process.is_alive():
                logger.error("Worker %s didn't stop in time, and was killed.", worker.process.pid)
                worker.process.kill()
                worker.process.join()


def _serve(
    listener: socket.socket,
    line: Connection,
    silent_looks: c_int,
    count: int,
    collect_at: list[int],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl-C to every process.
    gc.set_threshold(*collect_at)
    django.setup()
    from games import workers
    from games.management.commands.serve import load_server

    workers.BOTS.count = max(1, workers.BOTS.count // count)
    server = load_server()

    def show_life() -> None:
        silent_looks.value = 0

    server.show_life = show_life

    def stop_when_the_line_closes() -> None:
        with suppress(EOFError, OSError):
            line.send(True)
            line.recv()
        server.should_exit = True

    threading.Thread(target=stop_when_the_line_closes, name="Line", daemon=True).start()
    server.run([listener])
