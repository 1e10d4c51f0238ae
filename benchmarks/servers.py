"""A real `cardsite serve`, on a loopback port and a data folder of its own."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def environment(data: Path, **more: str) -> dict[str, str]:
    """The environment for a server.

    It leaves out the caller's own settings, such as the database.
    """
    own = ("CARDSITE_", "DATABASE_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    env |= {"CARDSITE_DATA": str(data), "CARDSITE_BOT_DELAY": "0", "CARDSITE_RATE_LIMITS": "off"}
    env["CARDSITE_PUZZLES"] = "0"  # Or every new site would start to search for them.
    env["CARDSITE_BACKUPS"] = "off"
    return env | more


def make_data_folder(data: Path) -> None:
    """If `BENCHMARK_MIGRATED` names a migrated SQLite file, a new site starts as a copy of it."""
    data.mkdir(exist_ok=True)
    database, migrated = data / "cardsite.sqlite3", os.environ.get("BENCHMARK_MIGRATED")
    if migrated and not database.exists():
        shutil.copyfile(migrated, database)


class Server:
    def __init__(
        self, folder: Path, command: Sequence[str] = MANAGE, host: str = "127.0.0.1", **env: str
    ) -> None:
        self.folder, self.data, self.log = folder, folder / "data", folder / "server.log"
        self.command, self.host, self.port = command, host, 0
        self.env = environment(self.data, **env)
        self.options: list[str] = []
        """More arguments for `serve`."""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        address = ["--host", self.host, "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *address, *self.options],
                cwd=self.folder,
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                # A shell's background jobs inherit Ctrl-C as ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self.greeting = ""
        for line in self.process.stdout or ():
            self.greeting += line
            if "Ctrl-C" in line:
                break
        found = re.search(r"http://[^/\s]+:(\d+)/", self.greeting)
        assert found, self.log.read_text()
        self.port = int(found[1])

    def stop(self, how: int = signal.SIGINT) -> int:
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            if self.process.stdout:
                self.process.stdout.close()

    def ask(self, job: str, given: object = None) -> Any:
        """Run a function of `inside.py` on this site's database."""
        make_data_folder(self.data)
        command = [sys.executable, str(Path(__file__).with_name("inside.py")), job]
        env = {"DJANGO_SETTINGS_MODULE": "cardsite.settings"} | self.env
        return json.loads(
            subprocess.check_output(command, input=json.dumps(given).encode(), env=env)
        )
