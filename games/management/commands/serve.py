import asyncio
import ctypes
import errno
import gc
import multiprocessing
import os
import shlex
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from cardsite.garbage import ShortPauses, Sweeper
from cardsite.network import in_url, own_addresses, with_mapped
from cardsite.protocol import LeanSocketProtocol, TimedProtocol
from games.engine.reading import LARGEST_INPUT
from games.hosting.metrics.sharing import shared_by_workers
from games.hosting.setup import offer_link
from games.management.database import (
    checkpoint,
    close_pool,
    connections_allowed,
    describe,
    migrate,
    most_connections,
)
from games.management.supervisor import Supervisor
from games.transactions import is_shared

EVERY_INTERFACE = ("0.0.0.0", "::")
KEEP_ALIVE_SECONDS = 125
"""A proxy must close an idle connection before we do, or it may send a request into one that is
closing. Caddy waits 120 seconds, Traefik 90, and nginx 60."""
MACOS_OPEN_FILES = 10_240
MOST_WORKERS = 64
M_ARENA_MAX = -8
SWITCH_SECONDS = 0.001
"""A move lets other threads run at each of its queries, and then waits this long for its turn.
Python's usual 5 ms would add up to a tenth of a second whenever a page was being drawn."""
TICKS_TO_A_SWEEP = 5


class Server(uvicorn.Server):
    show_life: Callable[[], None] | None = None
    """The event loop calls it at every tick."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._sweep = Sweeper()

    async def on_tick(self, counter: int) -> bool:
        """Uvicorn calls it ten times a second."""
        if self.show_life:
            self.show_life()
        if counter % TICKS_TO_A_SWEEP == 0:
            self._sweep()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Checkpoint here, because after SIGTERM uvicorn raises the signal again, and `run` never
        returns.
        """
        await super().shutdown(sockets)
        await asyncio.to_thread(checkpoint)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A worker leaves Ctrl-C to its supervisor. Told twice, uvicorn would skip its shutdown."""
        if sig != signal.SIGINT or multiprocessing.parent_process() is None:
            super().handle_exit(sig, frame)


class Command(BaseCommand):
    help = "Migrate, then serve pages, sockets, static files, bots and clocks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int, help="0 takes any free port")
        parser.add_argument(
            "--workers", default=1, type=int, help="processes that share the port, on PostgreSQL"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int = 1, **options: Any) -> None:
        _check_workers(workers)
        # uvicorn raises Ctrl-C again once it has shut down.
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            self.stdout.write("Preparing the database. That takes longer the first time.")
            self.stdout.flush()
            _prepare_data()
            _allow_many_sockets()
            greet = partial(self._greet, host, listener.getsockname()[1])
            if workers > 1:
                self._supervise(listener, workers, greet)
            else:
                server = load_server()
                greet()
                connection.close()
                server.run([listener])

    def _supervise(self, listener: socket.socket, workers: int, greet: Callable[[], None]) -> None:
        def on_ready() -> None:
            self.stdout.write(f"{workers} workers are running.")
            greet()
            close_pool()

        needed, allowed = workers * most_connections(), connections_allowed()
        if needed > allowed:
            self.stderr.write(
                f"When they are busy, {workers} workers use up to {needed} connections, and "
                f"PostgreSQL allows {allowed}. Raise its max_connections, or requests will fail."
            )
        with shared_by_workers() as forget_worker:
            Supervisor(listener, workers, on_death=forget_worker).run(on_ready)

    def _greet(self, host: str, port: int) -> None:
        hosts = [host]
        if host in EVERY_INTERFACE:
            reachable = [each for each in own_addresses() if host == "::" or ":" not in each]
            hosts = [*reachable, "localhost"]
        first, *others = (f"http://{in_url(each)}:{port}/" for each in hosts)
        if settings.CARDSITE_URL:
            first, others = f"{settings.CARDSITE_URL}/", [f"http://{in_url(host)}:{port}/"]
        self.stdout.write(f"Cardsite is at {first}")
        for address in others:
            self.stdout.write(f"        and at {address}")
        self.stdout.write(f"It keeps its data in {describe()}")
        if link := offer_link():
            self.stdout.write(
                "\nTo name the site and become its admin, open this link. It works once."
            )
            self.stdout.write(f"  {first.removesuffix('/')}{link.get_absolute_url()}\n\n")
        which = "the first admin from a shell instead" if link else "another admin"
        self.stdout.write(f"To make {which}: {_own_command()} createsuperuser")
        if is_shared():  # The address isn't printed, since it may hold a password.
            self.stdout.write("  with the same DATABASE_URL set")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()


def load_server() -> Server:
    config = uvicorn.Config(
        "cardsite.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        http=TimedProtocol,
        ws=LeanSocketProtocol,
        proxy_headers=bool(settings.CARDSITE_TRUSTED_PROXIES),
        forwarded_allow_ips=with_mapped(settings.CARDSITE_TRUSTED_PROXIES),
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=5,
        ws_ping_interval=45,  # Proxies tend to cut what is quiet for a minute.
        ws_max_size=LARGEST_INPUT,
        ws_per_message_deflate=False,  # It costs memory for each socket.
    )
    config.load()
    gc.freeze()  # What is loaded by now stays, so no collection need pause to scan it.
    gc.callbacks.append(ShortPauses())
    sys.setswitchinterval(SWITCH_SECONDS)
    _share_one_heap()
    return Server(config)


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers is a number from 1 to {MOST_WORKERS}, not {workers}.")
    if workers > 1 and not is_shared():
        raise CommandError(
            "--workers needs PostgreSQL, because a site on SQLite is served by one process. "
            "Leave it out, or set DATABASE_URL. docs/deployment.md says how to move a site."
        )


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. Stop what is using it, or choose another with "
                "--port (PORT= with make)."
            ) from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Disconnect a peer that accepts no data for this many milliseconds, to free its buffers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def _allow_many_sockets() -> None:
    """Raise the limit on open files, which many systems start at only 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports the hard limit as unlimited but refuses that value, so try a fallback.
    for wanted in (most, max(allowed, MACOS_OPEN_FILES)):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return


def _share_one_heap() -> None:
    """glibc would give threads up to eight heaps a core, and each keeps the most that it has held.

    That lets threads allocate at the same moment, which Python's threads hardly ever do.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)


def _prepare_data() -> None:
    try:
        if not str(settings.SECRET_KEY):
            raise CommandError(f"{settings.CARDSITE_DATA / 'secret_key'} is empty. Delete it.")
    except OSError as error:
        raise CommandError(f"Can't use the data in {settings.CARDSITE_DATA}: {error}.") from None
    migrate()


def _own_command() -> str:
    program = Path(sys.argv[0])
    words = [sys.executable, str(program)] if program.suffix == ".py" else [str(program)]
    folder = f"CARDSITE_DATA={shlex.quote(str(settings.CARDSITE_DATA))} "
    return (folder if os.environ.get("CARDSITE_DATA") else "") + shlex.join(words)
